/* What an engine in C or C++ would ask. It exits with 1 if an answer is not the one that is expected. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hexcgt.h"

#define EXPECT(fact)                                                                  \
    if (!(fact)) {                                                                    \
        fprintf(stderr, "line %d: not %s (%s)\n", __LINE__, #fact, hexcgt_last_error()); \
        exit(1);                                                                      \
    }

enum { SIZE = 5, CELLS = SIZE * SIZE, C1 = 2, D1 = 3, C2 = SIZE + 2 };

int main(void) {
    HexcgtEngine *engine;
    EXPECT(hexcgt_engine_new(SIZE, SIZE, 64 << 20, &engine) == HEXCGT_OK);

    uint8_t board[CELLS] = {HEXCGT_EMPTY}, marks[CELLS];
    board[C2] = HEXCGT_RED;
    EXPECT(hexcgt_set_board(engine, board, CELLS) == HEXCGT_OK);

    /* A stone on the second row captures the two cells above it. */
    EXPECT(hexcgt_inferior(engine, HEXCGT_BLUE, marks, CELLS) == HEXCGT_OK);
    EXPECT(marks[C1] == HEXCGT_CAPTURED_BY_RED && marks[D1] == HEXCGT_CAPTURED_BY_RED);

    HexcgtLimits limits = {.seconds = 60, .threads = 1};
    HexcgtVerdict verdict;
    EXPECT(hexcgt_solve(engine, HEXCGT_RED, &limits, &verdict) == HEXCGT_OK);
    EXPECT(verdict.winner == HEXCGT_RED && verdict.winning_move >= 0);
    printf("Red wins with %c%d\n", 'a' + verdict.winning_move % SIZE, 1 + verdict.winning_move / SIZE);
    EXPECT(hexcgt_winning_moves(engine, HEXCGT_RED, &limits, marks, CELLS) == HEXCGT_OK);
    EXPECT(marks[verdict.winning_move] == 1 && marks[C2] == 0);
    EXPECT(hexcgt_settle_moves(engine, HEXCGT_RED, &limits, marks, CELLS) == HEXCGT_OK);
    EXPECT(marks[verdict.winning_move] == 1 && marks[C2] == 0 && !memchr(marks, 3, CELLS));
    EXPECT(hexcgt_mustplay(engine, HEXCGT_RED, &limits, marks, CELLS) == HEXCGT_OK);

    /* A clone plays and takes back moves of its own. */
    HexcgtEngine *clone;
    EXPECT(hexcgt_engine_clone(engine, &clone) == HEXCGT_OK);
    EXPECT(hexcgt_play(clone, HEXCGT_BLUE, C1) == HEXCGT_OK && hexcgt_play(clone, HEXCGT_RED, C1) == HEXCGT_BAD_INPUT);
    uint8_t link;
    EXPECT(hexcgt_connection(clone, HEXCGT_RED, C2, HEXCGT_TOP, NULL, &link, marks, CELLS) == HEXCGT_OK);
    EXPECT(link == HEXCGT_SEMI && marks[D1] == 1);
    EXPECT(hexcgt_undo(clone) == HEXCGT_OK && hexcgt_undo(clone) == HEXCGT_BAD_INPUT);
    EXPECT(hexcgt_connection(clone, HEXCGT_RED, C2, HEXCGT_TOP, NULL, &link, marks, CELLS) == HEXCGT_OK);
    EXPECT(link == HEXCGT_FULL && marks[C1] == 1 && marks[D1] == 1);
    hexcgt_engine_free(clone);

    /* Each dominated move has its reason. */
    int32_t dominators[CELLS], reversers[CELLS], line[CELLS];
    EXPECT(hexcgt_inferior(engine, HEXCGT_BLUE, marks, CELLS) == HEXCGT_OK);
    EXPECT(hexcgt_inferior_moves(engine, HEXCGT_BLUE, dominators, reversers, CELLS) == HEXCGT_OK);
    for (int cell = 0; cell < CELLS; cell++) {
        EXPECT((marks[cell] == HEXCGT_DOMINATED) == (dominators[cell] >= 0 || reversers[cell] >= 0));
    }

    /* A proof, with the caller's guess tried first. */
    HexcgtProof proof;
    EXPECT(hexcgt_set_order(engine, &verdict.winning_move, 1) == HEXCGT_OK);
    EXPECT(hexcgt_prove(engine, HEXCGT_RED, &limits, &proof, marks, line, CELLS) == HEXCGT_OK);
    EXPECT(proof.winner == HEXCGT_RED && proof.line_length % 2 == 1 && marks[line[0]] == 1);

    /* A mistake has a message, and changes nothing. */
    EXPECT(hexcgt_set_board(engine, board, 7) == HEXCGT_BAD_INPUT);
    printf("refused: %s\n", hexcgt_last_error());
    EXPECT(hexcgt_inferior(engine, HEXCGT_EMPTY, marks, CELLS) == HEXCGT_BAD_INPUT);
    EXPECT(hexcgt_solve(NULL, HEXCGT_RED, NULL, &verdict) == HEXCGT_BAD_INPUT);
    hexcgt_engine_free(engine);

    /* A limit leaves a question open, and so does a switch that another thread could throw. */
    EXPECT(hexcgt_engine_new(11, 11, 0, &engine) == HEXCGT_OK);
    EXPECT(hexcgt_solve(engine, HEXCGT_RED, &(HexcgtLimits){.work = 10000}, &verdict) == HEXCGT_UNDECIDED);
    uint8_t moves[11 * 11] = {0};
    EXPECT(hexcgt_settle_moves(engine, HEXCGT_RED, &(HexcgtLimits){.work = 10000}, moves, sizeof moves) == HEXCGT_UNDECIDED);
    EXPECT(moves[0] == 3);
    HexcgtSwitch *stop = hexcgt_switch_new();
    hexcgt_switch_set(stop, 1);
    EXPECT(hexcgt_solve(engine, HEXCGT_RED, &(HexcgtLimits){.stop = stop}, &verdict) == HEXCGT_UNDECIDED);
    hexcgt_switch_free(stop);
    hexcgt_engine_free(engine);

    /* Scripts reach all the rest. */
    char *answers;
    EXPECT(hexcgt_eval("connects(ziggurat)", &limits, &answers) == HEXCGT_OK);
    EXPECT(strcmp(answers, "true\n") == 0);
    hexcgt_text_free(answers);
    EXPECT(hexcgt_eval("assert top <= bot", &limits, &answers) == HEXCGT_FAILS);
    hexcgt_text_free(answers);
    return 0;
}
