/* The ABI of Parlour's agent plugins, version 1. MIT OR Apache-2.0.
 *
 * A plugin is a shared library that exports one function, parlour_plugin(). It offers agents. For each entrant the
 * host makes a factory, which holds what is costly and shared. From it the host makes players, each of which plays
 * one seat of one game at a time: begin, then observe and act as often as needed, then end.
 *
 * Memory   Each side frees what it allocated. What the host passes in is valid during the call alone.
 * Threads  A factory is used from many threads at once. A player is used from one at a time, not always the same.
 * Faults   Nothing may unwind out of a call. After any status but PARLOUR_OK, the player is destroyed.
 * Growth   These structs never change. New abilities are named extensions.
 * A library is never unloaded.
 */
#ifndef PARLOUR_H
#define PARLOUR_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PARLOUR_ABI_VERSION 1u

#if defined(_WIN32)
#define PARLOUR_EXPORT __declspec(dllexport)
#else
#define PARLOUR_EXPORT __attribute__((visibility("default")))
#endif

/* UTF-8, not terminated. ptr may be NULL when len is 0. */
typedef struct ParlourStr {
  const char *ptr;
  size_t len;
} ParlourStr;

/* Initialises a ParlourStr from a string literal. */
#define PARLOUR_STR(literal) {literal, sizeof(literal) - 1}

typedef uint32_t ParlourStatus;
#define PARLOUR_OK 0u
#define PARLOUR_FAULT 1u       /* The agent cannot go on: it forfeits this game. */
#define PARLOUR_PANIC 2u       /* As a fault, for an exception or panic that the plugin caught. */
#define PARLOUR_UNAVAILABLE 3u /* A service is down: the game is played again later. */

/* The host's buffer for a cause, as terminated UTF-8. */
typedef struct ParlourMessage {
  char text[1024];
} ParlourMessage;

#define PARLOUR_PARAM_INTEGER 0u
#define PARLOUR_PARAM_NUMBER 1u
#define PARLOUR_PARAM_WORD 2u
#define PARLOUR_PARAM_TEXT 3u
#define PARLOUR_PARAM_PATH 4u

/* A parameter of an agent. The host checks values against it, so the agent need not. */
typedef struct ParlourParam {
  ParlourStr name;
  ParlourStr about;
  ParlourStr default_value; /* Empty: it may stay unset. */
  ParlourStr words;         /* Words that it accepts, joined by '|'. */
  uint32_t kind;
  double min, max; /* Inclusive; for integers and numbers. */
} ParlourParam;

typedef struct ParlourSetting {
  ParlourStr name;
  ParlourStr value;
} ParlourSetting;

/* What a factory is made from. */
typedef struct ParlourSetup {
  ParlourStr agent;               /* The name that the agent was chosen by. */
  const ParlourSetting *settings; /* Its parameters, with defaults filled in. */
  size_t setting_count;
  ParlourStr game;
  const ParlourSetting *game_settings; /* The game's public parameters, as they apply to this entrant. */
  size_t game_setting_count;
  ParlourStr bank; /* The questions as JSON Lines, if the operator opened the book; otherwise empty. */
  uint32_t game_version;
  uint32_t seats;
} ParlourSetup;

/* Action i is legal if bit i % 64 of mask[i / 64] is set. */
typedef struct ParlourLegal {
  const uint64_t *mask;
  size_t words;
  uint32_t free_text; /* 1 if the action carries text. */
} ParlourLegal;

/* The host zeroes it. The text stays the player's, and must last until the next call on that player. Where the game has
 * the setting talk=on, an action without free_text may have a line of table talk as its text: at most 200 characters. */
typedef struct ParlourAction {
  uint32_t index;
  ParlourStr text;
} ParlourAction;

typedef struct ParlourWeight {
  uint32_t index;
  float probability;
} ParlourWeight;

/* The likeliest entries of a distribution. */
typedef struct ParlourWeights {
  uint32_t count;
  ParlourWeight entries[32];
} ParlourWeights;

/* A private note, which no seat sees. The host zeroes the counts, and the agent may leave them so. */
typedef struct ParlourNote {
  ParlourWeights policy; /* Over actions. */
  ParlourWeights belief; /* Each game says over what. */
} ParlourNote;

#define PARLOUR_FINISHED 0u
#define PARLOUR_TRUNCATED 1u
#define PARLOUR_FORFEITED 2u /* The offender scores -1, and the others 0. */

typedef struct ParlourOutcome {
  const int32_t *scores; /* By seat; higher is better. */
  uint32_t seats;
  uint32_t ending;
} ParlourOutcome;

/* The agent models knowledge by consulting the bank. Whether it gets the bank is the operator's choice. */
#define PARLOUR_WANTS_BANK 1u

typedef struct ParlourAgent {
  ParlourStr name;
  ParlourStr about;
  ParlourStr game;       /* A game's name, or "*" for every game. */
  uint32_t game_version; /* The version whose event records it reads; ignored for "*". */
  uint32_t flags;
  const ParlourParam *params;
  size_t param_count;

  /* Optional; without it the factory is NULL. A fault here refuses the entrant before the first game. */
  ParlourStatus (*create_factory)(const ParlourSetup *setup, void **factory, ParlourMessage *why);
  /* Optional. Called once its players are destroyed. */
  void (*destroy_factory)(void *factory);
  /* Optional. Writes a line on what the factory has used so far, such as requests and tokens. */
  void (*usage)(void *factory, ParlourMessage *line);

  ParlourStatus (*create_player)(void *factory, void **player, ParlourMessage *why);
  void (*destroy_player)(void *player);

  /* A new game: forget the last, which may not have ended. The seed is the only randomness that an agent should use. */
  ParlourStatus (*begin)(void *player, uint32_t seat, uint64_t seed_low, uint64_t seed_high, ParlourMessage *why);
  /* Whole event records, as the game defines them, in order. They may have any alignment. */
  ParlourStatus (*observe)(void *player, const uint8_t *events, size_t len, ParlourMessage *why);
  ParlourStatus (*act)(void *player, const ParlourLegal *legal, ParlourAction *action, ParlourNote *note,
                       ParlourMessage *why);
  /* Optional. The game is over, and its last events have been observed. */
  ParlourStatus (*end)(void *player, const ParlourOutcome *outcome, ParlourMessage *why);

  /* Optional. Returns the extension with this terminated name, or NULL. parlour_game.h defines one more. */
  const void *(*extension)(const char *name);
} ParlourAgent;

/* An extension: hearing table talk. A line, the player's own included, comes just before the events of its move. */
#define PARLOUR_TALK "parlour.talk/1"
typedef struct ParlourListener {
  ParlourStatus (*hear)(void *player, uint32_t seat, ParlourStr line, ParlourMessage *why);
} ParlourListener;

/* An extension: the private note in words. After act, the host may ask why. A store keeps it, and no seat hears it. */
#define PARLOUR_REASONS "parlour.reasons/1"
typedef struct ParlourExplainer {
  void (*reasons)(void *player, ParlourMessage *text);
} ParlourExplainer;

typedef struct ParlourSeries {
  const uint32_t *players; /* By seat, a pseudonym below `seats` that stays with a player for the whole series. */
  uint32_t seats;
  uint32_t game; /* From 0. */
  uint32_t games;
} ParlourSeries;

/* An extension: in a series, this is called in place of begin. One player plays all its games, and may keep what it
 * learns until a game 0 begins, when it must forget. After a fault, a new player takes over from the next game. */
#define PARLOUR_SERIES "parlour.series/1"
typedef struct ParlourLearner {
  ParlourStatus (*begin)(void *player, uint32_t seat, uint64_t seed_low, uint64_t seed_high,
                         const ParlourSeries *series, ParlourMessage *why);
} ParlourLearner;

typedef struct ParlourPlugin {
  uint32_t abi_version; /* PARLOUR_ABI_VERSION. It comes first in every version. */
  const ParlourAgent *agents;
  size_t agent_count;
} ParlourPlugin;

/* Any thread may call it, more than once. All that it points to must last, unchanged, for the life of the process. */
PARLOUR_EXPORT const ParlourPlugin *parlour_plugin(void);

#ifdef __cplusplus
}
#endif

#endif
