/* Prints the seconds that each argument takes: first the inferior cells of an 11x11 board of . R B, then scripts. */

#define _POSIX_C_SOURCE 199309L
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "hexcgt.h"

enum { CELLS = 121, CALLS = 20000, RUNS = 15 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int main(int count, char **arguments) {
    HexcgtEngine *engine;
    if (count < 2 || strlen(arguments[1]) != CELLS || hexcgt_engine_new(11, 11, 0, &engine)) return 2;
    uint8_t board[CELLS], marks[CELLS];
    for (int cell = 0; cell < CELLS; cell++) {
        char symbol = arguments[1][cell];
        board[cell] = symbol == 'R' ? HEXCGT_RED : symbol == 'B' ? HEXCGT_BLUE : HEXCGT_EMPTY;
    }
    double start = now();
    for (int call = 0; call < CALLS; call++) {
        if (hexcgt_set_board(engine, board, CELLS) || hexcgt_inferior(engine, HEXCGT_RED, marks, CELLS)) return 1;
    }
    printf("%g\n", (now() - start) / CALLS);
    hexcgt_engine_free(engine);

    for (int script = 2; script < count; script++) {
        double least = 1e9;
        for (int run = 0; run < RUNS; run++) {
            char *answers;
            start = now();
            if (hexcgt_eval(arguments[script], &(HexcgtLimits){.threads = 1}, &answers)) return 1;
            hexcgt_text_free(answers);
            double seconds = now() - start;
            least = seconds < least ? seconds : least;
        }
        printf("%g\n", least);
    }
    return 0;
}
