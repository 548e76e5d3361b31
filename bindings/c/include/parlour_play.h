/* Parlour's opponents for any frontend. MIT OR Apache-2.0. The manual is docs/c.md.
 *
 * - A call that can fail returns NULL, or an error that the caller frees. It then sets its `out` to NULL or 0.
 * - Text is UTF-8 and ends in a zero byte. The library keeps no pointer to the caller's text.
 * - What comes back through an `out` is the caller's, to free with the matching parlour_*_free.
 * - Any thread may use any handle, and calls on one table or opponent take turns. Free a handle once, after every
 *   other call on it has returned. Tables and opponents may outlive their lobby.
 */

#ifndef PARLOUR_PLAY_H
#define PARLOUR_PLAY_H

/* Generated from bindings/c/src by `PARLOUR_WRITE_HEADER=1 cargo test -p parlour-c`. */

#include <stdint.h>

/**
 * The version of this interface. Functions may be added without a new one.
 */
#define PARLOUR_PLAY_VERSION 1

/**
 * A setup, a seat or some JSON makes no sense, a pointer is NULL, or text is not UTF-8.
 */
#define PARLOUR_BAD_REQUEST 1

/**
 * The request is for another moment: another seat's turn, a turn that has passed, or a game that is over.
 */
#define PARLOUR_OUT_OF_TURN 2

/**
 * The action cannot be read, or is not legal now.
 */
#define PARLOUR_ILLEGAL_ACTION 3

/**
 * The event cannot have happened.
 */
#define PARLOUR_IMPOSSIBLE_EVENT 4

/**
 * The save is damaged, from a newer version, or of a game that no longer plays the same.
 */
#define PARLOUR_BAD_SAVE 5

/**
 * The agent could not start, or did something wrong.
 */
#define PARLOUR_AGENT_FAULT 6

/**
 * A service that the agent needs is down. Ask again later.
 */
#define PARLOUR_AGENT_UNAVAILABLE 7

/**
 * A fault in Parlour itself. The table or opponent refuses every later call: free it, and restore its last save.
 */
#define PARLOUR_INTERNAL 8

/**
 * The game's own code failed. No player is to blame, and that table has no result and cannot go on.
 */
#define PARLOUR_BROKEN_GAME 9

/**
 * Why a call failed.
 */
typedef struct ParlourError ParlourError;

/**
 * Opens tables and opponents, which share its banks and agents. Keep one.
 */
typedef struct ParlourLobby ParlourLobby;

/**
 * One agent in a game that the frontend runs.
 */
typedef struct ParlourOpponent ParlourOpponent;

/**
 * A game that Parlour runs. Each seat is an agent's or a client's.
 */
typedef struct ParlourTable ParlourTable;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The `PARLOUR_PLAY_VERSION` that the library was built with.
 */
uint32_t parlour_play_version(void);

/**
 * Frees text that the library returned. NULL is ignored.
 */
void parlour_string_free(char *text);

/**
 * One of the codes above, or 0 for NULL.
 */
int32_t parlour_error_code(const ParlourError *error);

/**
 * The cause in words, or "" for NULL. The text belongs to the error, and lasts until that is freed.
 */
const char *parlour_error_message(const ParlourError *error);

/**
 * Frees an error. NULL is ignored.
 */
void parlour_error_free(ParlourError *error);

/**
 * Makes a lobby with the bundled games and agents. `options` is NULL, or JSON such as `{"plugins": ["libmine.so"]}`.
 */
ParlourError *parlour_lobby_new(const char *options, ParlourLobby **out);

/**
 * The games on offer, as a JSON list of `name`, `version`, `about`, `rules` and `params`.
 */
ParlourError *parlour_lobby_games(const ParlourLobby *lobby, char **out);

/**
 * The agents on offer, as a JSON list of `name`, `about`, `game` (null for every game) and `params`.
 */
ParlourError *parlour_lobby_agents(const ParlourLobby *lobby, char **out);

/**
 * Frees a lobby. NULL is ignored.
 */
void parlour_lobby_free(ParlourLobby *lobby);

/**
 * Seats an agent. `setup` is JSON: `game`, `agent`, `seat`, and perhaps `seed`, `names`, `questions` and `adaptive`.
 */
ParlourError *parlour_opponent_new(const ParlourLobby *lobby, const char *setup, ParlourOpponent **out);

/**
 * The opponent that `parlour_opponent_save` wrote.
 */
ParlourError *parlour_opponent_restore(const ParlourLobby *lobby, const char *saved, ParlourOpponent **out);

/**
 * Takes a JSON list of its seat's `events`: all of them, or none if one cannot have happened.
 *
 * With `from`, the number of the first, events that were taken before are passed over; -1 goes without.
 */
ParlourError *parlour_opponent_observe(ParlourOpponent *opponent, const char *events, int32_t from);

/**
 * The agent's action, as JSON. It changes nothing: play it, then send the events that follow.
 */
ParlourError *parlour_opponent_act(ParlourOpponent *opponent, char **out);

/**
 * How long it seems to think over that action and what it says, as JSON: `seconds` and `line`.
 */
ParlourError *parlour_opponent_manner(ParlourOpponent *opponent, char **out);

/**
 * The seat whose turn it is, or -1 if an event must come first or the game is over.
 */
ParlourError *parlour_opponent_to_act(ParlourOpponent *opponent, int32_t *out);

/**
 * Where the game stands, as JSON: `seat`, `next`, `to_act`, `awaiting`, `outcome` and perhaps `adaptive`.
 */
ParlourError *parlour_opponent_status(ParlourOpponent *opponent, char **out);

/**
 * The opponent as JSON. It holds secrets and may name programs: never send it to a player, nor take it from one.
 */
ParlourError *parlour_opponent_save(ParlourOpponent *opponent, char **out);

/**
 * Frees an opponent. NULL is ignored.
 */
void parlour_opponent_free(ParlourOpponent *opponent);

/**
 * Deals a game. `setup` is JSON: `game`, `seats` and perhaps `seed`. No agent moves yet.
 */
ParlourError *parlour_table_new(const ParlourLobby *lobby, const char *setup, ParlourTable **out);

/**
 * The table that `parlour_table_save` wrote.
 */
ParlourError *parlour_table_restore(const ParlourLobby *lobby, const char *saved, ParlourTable **out);

/**
 * What a client's `seat` may know, as JSON, with its events from number `since` on.
 */
ParlourError *parlour_table_view(ParlourTable *table, int32_t seat, int32_t since, char **out);

/**
 * What all seats know, as JSON, with its events from number `since` on. It is fit for spectators.
 */
ParlourError *parlour_table_public_view(ParlourTable *table, int32_t since, char **out);

/**
 * The seat whose turn it is, or -1 if the game is over.
 */
ParlourError *parlour_table_to_act(ParlourTable *table, int32_t *out);

/**
 * Plays for a client. `action` is JSON, such as one of the view's `legal` actions. No agent moves.
 *
 * With the view's `turn`, a repeat of a request that was played does nothing; -1 goes without.
 */
ParlourError *parlour_table_act(ParlourTable *table, int32_t seat, const char *action, int32_t turn);

/**
 * As `parlour_table_act`, for `words` as a person typed them.
 */
ParlourError *parlour_table_act_typed(ParlourTable *table, int32_t seat, const char *words, int32_t turn);

/**
 * Has one agent move, and gives 1; or gives 0 if it is no agent's turn. An agent's fault forfeits the game.
 */
ParlourError *parlour_table_step(ParlourTable *table, int32_t *out);

/**
 * Has the agents move until it is a client's turn or the game is over.
 */
ParlourError *parlour_table_advance(ParlourTable *table);

/**
 * Ends the game, with a client's `seat` last.
 */
ParlourError *parlour_table_resign(ParlourTable *table, int32_t seat);

/**
 * Changes what a client's `seat` is called.
 */
ParlourError *parlour_table_rename(ParlourTable *table, int32_t seat, const char *name);

/**
 * A finished game for a client's `seat`, as a JSON list of its moves with the agents' beliefs and bluffs.
 */
ParlourError *parlour_table_review(ParlourTable *table, int32_t seat, char **out);

/**
 * The table as JSON. It holds secrets and may name programs: never send it to a player, nor take it from one.
 */
ParlourError *parlour_table_save(ParlourTable *table, char **out);

/**
 * Frees a table. NULL is ignored.
 */
void parlour_table_free(ParlourTable *table);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* PARLOUR_PLAY_H */
