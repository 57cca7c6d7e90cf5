/* The C interface to hexcgt. Made from src/ by: UPDATE_DOCS=1 cargo test -p hexcgt-c */

#ifndef HEXCGT_H
#define HEXCGT_H

#include <stddef.h>
#include <stdint.h>

// How a call ended. Unless it is HEXCGT_OK, `hexcgt_last_error` tells why.
typedef enum HexcgtStatus {
  // The results have been written.
  HEXCGT_OK = 0,
  // A claim of the script is false.
  HEXCGT_FAILS = 1,
  // An argument is wrong. Nothing has changed.
  HEXCGT_BAD_INPUT = 2,
  // A limit or an interruption left the question open. This never means no.
  HEXCGT_UNDECIDED = 3,
  // A fault in hexcgt. Free the engine.
  HEXCGT_INTERNAL_ERROR = 4,
} HexcgtStatus;

// What is on a cell. Red, who is Black in SGF and GTP, joins top to bottom.
typedef enum HexcgtStone {
  HEXCGT_EMPTY = 0,
  HEXCGT_RED = 1,
  HEXCGT_BLUE = 2,
} HexcgtStone;

// What `hexcgt_inferior` says of a cell.
typedef enum HexcgtMark {
  // A stone, or a move that is worth searching.
  HEXCGT_UNMARKED = 0,
  HEXCGT_CAPTURED_BY_RED = 1,
  HEXCGT_CAPTURED_BY_BLUE = 2,
  HEXCGT_DEAD = 3,
  HEXCGT_DOMINATED = 4,
} HexcgtMark;

// The edges, which may stand for a cell at the end of a connection.
typedef enum HexcgtEdge {
  HEXCGT_TOP = -1,
  HEXCGT_RIGHT = -2,
  HEXCGT_BOTTOM = -3,
  HEXCGT_LEFT = -4,
} HexcgtEdge;

// How two places are joined.
typedef enum HexcgtLink {
  // No connection was found. There may still be one.
  HEXCGT_UNLINKED = 0,
  // The owner joins them moving first.
  HEXCGT_SEMI = 1,
  // The owner joins them moving second.
  HEXCGT_FULL = 2,
} HexcgtLink;

// A whole board, and the tables that last between calls. A cell is `row * columns + column`, from zero.
//
// Several threads may ask at once, as long as none changes the board.
typedef struct HexcgtEngine HexcgtEngine;

// A switch with which another thread, or a signal handler, stops the calls that were given it.
typedef struct HexcgtSwitch HexcgtSwitch;

// What one call may spend. A field that is zero sets no limit, and nor does a null pointer to the whole.
typedef struct HexcgtLimits {
  // The time.
  double seconds;
  // The work, which stops at the same point on every machine, on one thread. A second is about 20,000,000.
  uint64_t work;
  // The bytes of memory. With no limit it is half the machine's, and at most 1 GB if the work is limited.
  size_t memory;
  // The threads. With no limit there is one for each core.
  size_t threads;
  // Stops the call when it is thrown.
  const struct HexcgtSwitch *stop;
} HexcgtLimits;

// Who wins, and how.
typedef struct HexcgtVerdict {
  // HEXCGT_RED or HEXCGT_BLUE.
  uint8_t winner;
  // A cell that wins if the winner is to move, and else -1.
  int32_t winning_move;
} HexcgtVerdict;

// Who wins, and what the proof took.
typedef struct HexcgtProof {
  // HEXCGT_RED or HEXCGT_BLUE.
  uint8_t winner;
  // The moves in the main line.
  size_t line_length;
  // The positions that were evaluated for the verdict.
  uint64_t positions;
} HexcgtProof;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes an engine with an empty board. Its tables take at most `memory` bytes, or with zero half the machine's.
enum HexcgtStatus hexcgt_engine_new(size_t rows,
                                    size_t columns,
                                    size_t memory,
                                    struct HexcgtEngine **engine);

// Makes an engine with the same board and moves, which shares the tables. Each may be changed and freed by itself.
enum HexcgtStatus hexcgt_engine_clone(const struct HexcgtEngine *engine,
                                      struct HexcgtEngine **clone);

// Frees an engine.
void hexcgt_engine_free(struct HexcgtEngine *engine);

// Replaces the board with `cells`, which holds a HexcgtStone for each of its `count` cells.
enum HexcgtStatus hexcgt_set_board(struct HexcgtEngine *engine, const uint8_t *cells, size_t count);

// Puts a stone of `player` on an empty cell. The colours need not alternate.
enum HexcgtStatus hexcgt_play(struct HexcgtEngine *engine, uint8_t player, int32_t cell);

// Takes back the last `hexcgt_play` since the board was set.
enum HexcgtStatus hexcgt_undo(struct HexcgtEngine *engine);

// Makes searches of this position try the `count` cells of `moves` first, until the board changes. It changes no verdict.
enum HexcgtStatus hexcgt_set_order(struct HexcgtEngine *engine,
                                   const int32_t *moves,
                                   size_t count);

// Writes a HexcgtMark for each cell. It makes no search.
//
// All dead and captured cells may be filled together, the dead ones in any way. If a move then wins, an unmarked one does.
enum HexcgtStatus hexcgt_inferior(const struct HexcgtEngine *engine,
                                  uint8_t mover,
                                  uint8_t *cells,
                                  size_t count);

// Gives the reason for each cell that `hexcgt_inferior` marks HEXCGT_DOMINATED. It makes no search.
//
// `reversers` gets the reply that leaves the stone dead, or else `dominators` gets a move that is at least as good.
// All other of their `count` cells get -1.
enum HexcgtStatus hexcgt_inferior_moves(const struct HexcgtEngine *engine,
                                        uint8_t mover,
                                        int32_t *dominators,
                                        int32_t *reversers,
                                        size_t count);

// Finds the best virtual connection of `owner` between two places, and writes 1 for the cells of its carrier.
//
// A place is a HexcgtEdge, a stone of `owner`, or an empty cell, which counts as one. `link` gets a HexcgtLink.
enum HexcgtStatus hexcgt_connection(const struct HexcgtEngine *engine,
                                    uint8_t owner,
                                    int32_t from,
                                    int32_t to,
                                    const struct HexcgtLimits *limits,
                                    uint8_t *link,
                                    uint8_t *carrier,
                                    size_t count);

// Writes 1 for the cells outside which virtual connections prove that any move loses, and 0 for the others.
enum HexcgtStatus hexcgt_mustplay(const struct HexcgtEngine *engine,
                                  uint8_t mover,
                                  const struct HexcgtLimits *limits,
                                  uint8_t *cells,
                                  size_t count);

// Writes 1 for each move that wins, and 0 for the other cells.
enum HexcgtStatus hexcgt_winning_moves(const struct HexcgtEngine *engine,
                                       uint8_t mover,
                                       const struct HexcgtLimits *limits,
                                       uint8_t *cells,
                                       size_t count);

// Writes 1 for each move that is proved to win, 2 for each that is proved to lose, 3 for the unknown, and 0 for stones.
//
// It writes them after HEXCGT_UNDECIDED too. After HEXCGT_OK no move is unknown.
enum HexcgtStatus hexcgt_settle_moves(const struct HexcgtEngine *engine,
                                      uint8_t mover,
                                      const struct HexcgtLimits *limits,
                                      uint8_t *cells,
                                      size_t count);

// Finds the winner. After HEXCGT_UNDECIDED, a new call goes on from what this one found.
enum HexcgtStatus hexcgt_solve(const struct HexcgtEngine *engine,
                               uint8_t mover,
                               const struct HexcgtLimits *limits,
                               struct HexcgtVerdict *verdict);

// Finds the winner, and writes 1 in `carrier` for the cells that the winner needs. Both arrays have `count` cells.
//
// `line` gets the main line: moves in turn, up to the winner's chain unless a limit comes after the verdict.
enum HexcgtStatus hexcgt_prove(const struct HexcgtEngine *engine,
                               uint8_t mover,
                               const struct HexcgtLimits *limits,
                               struct HexcgtProof *proof,
                               uint8_t *carrier,
                               int32_t *line,
                               size_t count);

// A switch that is not thrown.
struct HexcgtSwitch *hexcgt_switch_new(void);

// Throws the switch, or with `thrown` zero lets calls run again. Any thread may call this at any time.
void hexcgt_switch_set(const struct HexcgtSwitch *stop,
                       int32_t thrown);

// Frees a switch.
void hexcgt_switch_free(struct HexcgtSwitch *stop);

// Runs a script in UTF-8. The limits hold for all its statements together.
//
// `answers` gets what it printed, each answer ending in a line feed, also if the status is not HEXCGT_OK. Free that
// with `hexcgt_text_free`.
enum HexcgtStatus hexcgt_eval(const char *script,
                              const struct HexcgtLimits *limits,
                              char **answers);

// Frees the answers of a script.
void hexcgt_text_free(char *text);

// Why this thread's last unsuccessful call ended as it did, in UTF-8. The text lasts until the next such call.
const char *hexcgt_last_error(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* HEXCGT_H */
