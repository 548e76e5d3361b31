/* The ABI of Parlour's game plugins, version 1. MIT OR Apache-2.0.
 *
 * A library that exports parlour_games() offers games. It may offer agents too. The host loads a game under its
 * settings, and makes tables of it. A table holds one position, hidden cards and all, and is stepped by deal, apply and
 * draw. All that leaves a step goes through the scribe.
 *
 * Memory, faults and growth are as in parlour.h. A loaded game is used from many threads at once, and a table from one
 * at a time. Any status but PARLOUR_OK ends that game with no result, and is reported as the game's fault.
 * A game does no I/O, and takes no chance but from its seed and from draw.
 */
#ifndef PARLOUR_GAME_H
#define PARLOUR_GAME_H

#include "parlour.h"

#ifdef __cplusplus
extern "C" {
#endif

#define PARLOUR_GAME_ABI_VERSION 1u

/* Takes a result of any length, in as many pieces as the writer likes. It copies them. */
typedef struct ParlourSink {
  void *context;
  void (*write)(void *context, const void *bytes, size_t len);
} ParlourSink;

/* Takes down one step. The step ends with exactly one call of ask, chance or finish. */
typedef struct ParlourScribe {
  void *context;
  /* Gives one seat whole event records. A seat's legal actions must follow from what it was told. */
  void (*tell)(void *context, uint32_t seat, const uint8_t *records, size_t len);
  /* Gives spectators whole records of what every seat was told. It is NULL where there are none. */
  void (*publish)(void *context, const uint8_t *records, size_t len);
  /* Adds to a counter behind the game's statistics. */
  void (*count)(void *context, uint32_t seat, uint32_t counter, int32_t amount);
  void (*ask)(void *context, uint32_t seat, const ParlourLegal *legal);
  /* A draw comes next, with a weight for each outcome. With NULL, each is as likely as another. */
  void (*chance)(void *context, const double *weights, size_t outcomes);
  void (*finish)(void *context, const ParlourOutcome *outcome);
} ParlourScribe;

typedef struct ParlourLoading {
  const ParlourSetting *settings; /* Checked, with defaults filled in. */
  size_t setting_count;
  void *context;
  /* Has the host read a bank of questions, as a JSON array. An empty string is unset. */
  ParlourStatus (*read_bank)(void *context, ParlourStr path, ParlourStr format, ParlourStr columns,
                             const ParlourSink *questions, ParlourMessage *why);
} ParlourLoading;

/* The host zeroes it. Label i is bit i, in the order false, lie, bluff, bait. */
typedef struct ParlourSpeech {
  uint32_t hearers; /* Bit i is set if the action is a claim that is made to seat i. */
  uint32_t told;    /* The labels that can be told of that claim. */
  uint32_t labels;  /* Those of them that apply. */
  uint32_t answer;  /* 1 if the action lets the last claim stand, and 2 if it doubts it. */
} ParlourSpeech;

#define PARLOUR_SHOW 0u   /* The whole position, for the operator. */
#define PARLOUR_KNOWN 1u  /* All that the seat `which` may know, for the leak test. */
#define PARLOUR_REVEAL 2u /* What lies behind the action `which`, for the operator. */

typedef struct ParlourGame ParlourGame;
struct ParlourGame {
  ParlourStr description; /* JSON: its name, version, parameters and the rest, as docs/plugin-abi.md lists them. */
  const void *data;       /* For the plugin's own use. */

  /* Writes nothing if no action has that number. Actions are numbered below 512. */
  void (*action_name)(const ParlourGame *self, uint32_t index, const ParlourSink *name);
  /* The length of the first record, or 0 if it is malformed. */
  size_t (*event_length)(const ParlourGame *self, const uint8_t *records, size_t len);
  /* One record as a sentence, in which a player is "seat N"; and as a JSON object. */
  void (*event_text)(const ParlourGame *self, const uint8_t *record, size_t len, const ParlourSink *text);
  void (*event_json)(const ParlourGame *self, const uint8_t *record, size_t len, const ParlourSink *json);
  /* The reverse of event_json, which an opponent needs in a game that a frontend runs. */
  ParlourStatus (*event_record)(const ParlourGame *self, ParlourStr json, const ParlourSink *record,
                                ParlourMessage *why);

  /* Writes its facts as JSON: its seats and the rest, as docs/plugin-abi.md lists them. */
  ParlourStatus (*load)(const ParlourGame *self, const ParlourLoading *loading, void **game, const ParlourSink *facts,
                        ParlourMessage *why);
  /* Optional. Called once its tables and encoders are destroyed. */
  void (*unload)(void *game);

  /* Makes a copy of `original`, or with NULL a table that has yet to be dealt. */
  ParlourStatus (*create_table)(void *game, const void *original, void **table, ParlourMessage *why);
  void (*destroy_table)(void *table);

  /* A new game. `seed` is two words, the lower first, or NULL where a game that lists its chance is to draw it all.
   * `handicaps` has 8 numbers, and NaN for a seat that has the game's own value. */
  ParlourStatus (*deal)(void *table, const uint64_t *seed, const double *handicaps, const ParlourScribe *scribe,
                        ParlourMessage *why);
  /* Plays a legal action. It may set four bits in `grade` from the agent's note, which a store keeps. */
  ParlourStatus (*apply)(void *table, const ParlourAction *action, const ParlourNote *note, uint32_t *grade,
                         const ParlourScribe *scribe, ParlourMessage *why);
  /* Optional in a game that never calls chance. Has a possible outcome come. */
  ParlourStatus (*draw)(void *table, size_t outcome, const ParlourScribe *scribe, ParlourMessage *why);

  /* Optional. Puts `what` in words, or writes nothing. */
  ParlourStatus (*describe)(const void *table, uint32_t what, uint32_t which, const ParlourSink *text,
                            ParlourMessage *why);
  /* Optional. What the legal action that is about to be played says. */
  ParlourStatus (*speech)(const void *table, const ParlourAction *action, uint32_t grade, ParlourSpeech *speech,
                          ParlourMessage *why);

  /* Optional. Returns the extension with this terminated name, or NULL. */
  const void *(*extension)(const char *name);
};

/* A game's extension: its own tensors. An encoder is told one seat's events, and is used by one thread at a time. */
#define PARLOUR_ENCODING "parlour.encoding/1"
typedef struct ParlourEncoding {
  /* Makes a copy of `original`. With NULL it makes a new encoder and writes its layout as JSON, or leaves it NULL. */
  ParlourStatus (*create)(void *game, const void *original, double handicap, void **encoder, const ParlourSink *layout,
                          ParlourMessage *why);
  void (*destroy)(void *encoder);
  void (*begin)(void *encoder, uint32_t seat);
  ParlourStatus (*observe)(void *encoder, const uint8_t *records, size_t len);
  /* Writes the tensor. */
  ParlourStatus (*fill)(const void *encoder, float *tensor, size_t len);
  /* The action that a choice stands for now, or -1. */
  int32_t (*action)(const void *encoder, size_t choice);
  float (*reward)(const void *encoder, const ParlourOutcome *outcome);
  /* Adds what the seat has reason to believe. Returns 1 if the decision turns on words, which no tensor holds. */
  uint32_t (*believe)(const void *encoder, ParlourWeights *belief);
} ParlourEncoding;

/* An agent's extension: the host calls this in place of create_factory where it can lend the rules. The agent may load
 * the game and deal tables of its own, none of which is the real one. `game` lasts for the life of the process. */
#define PARLOUR_WANTS_GAME "parlour.game/1"
typedef struct ParlourWantsGame {
  ParlourStatus (*create_factory)(const ParlourSetup *setup, const ParlourGame *game, void **factory,
                                  ParlourMessage *why);
} ParlourWantsGame;

typedef struct ParlourGames {
  uint32_t abi_version; /* PARLOUR_GAME_ABI_VERSION. It comes first in every version. */
  const ParlourGame *const *games;
  size_t game_count;
} ParlourGames;

/* Any thread may call it, more than once. All that it points to must last, unchanged, for the life of the process. */
PARLOUR_EXPORT const ParlourGames *parlour_games(void);

#ifdef __cplusplus
}
#endif

#endif
