// Generated from the Rust sources by `PARLOUR_WRITE_TYPES=1 cargo test -p parlour-c`.

/** Each game's events and actions, and the cues that its lone opponent needs besides. */
export type Games = {
  cheat: { event: CheatEvent; action: PlainAction; cue: Cue };
  hat: { event: HatEvent; action: HatAction; cue: never };
  kuhn: { event: KuhnEvent; action: PlainAction; cue: Cue };
  leduc: { event: LeducEvent; action: LeducAction; cue: never };
  liars_dice: { event: LiarsDiceEvent; action: PlainAction; cue: Cue };
  trivia: { event: TriviaEvent; action: TriviaAction; cue: never };
};

export type PlainAction =
  | { type: "move"; action?: number | null; name?: string | null; text?: string };

/** What a seat observes. A record is 16 bytes: the kind, the fields in order, then zeros. Cards take a byte a rank. */
export type CheatEvent =
  /** Kind 0, private: `seat` is dealt one card. */
  | { type: "dealt"; seat: number; rank: number }
  /** Kind 1, private: the whole hand of `seat`, after the deal and before each of its plays. */
  | { type: "holds"; seat: number; cards: Array<number> }
  /** Kind 2: `seat` must play, and `rank` is due. */
  | { type: "due"; seat: number; rank: number }
  /** Kind 3, private: `seat` lays one card. */
  | { type: "laid"; seat: number; rank: number }
  /** Kind 4: `seat` has laid `count` cards as `rank`, and has so many `left`. */
  | { type: "played"; seat: number; rank: number; count: number; left: number }
  /** Kind 5: `seat` lets the claim go. */
  | { type: "passed"; seat: number }
  /** Kind 6: `seat` doubts the claim. */
  | { type: "doubted"; seat: number }
  /** Kind 7: the `cards` that `seat` laid are turned up. */
  | { type: "showed"; seat: number; cards: Array<number> }
  /** Kind 8: `seat` takes the pile, of `count` cards. */
  | { type: "took"; seat: number; count: number }
  /** Kind 9, private: the `cards` of the pile that `seat` took. */
  | { type: "picked_up"; seat: number; cards: Array<number> }
  /** Kind 10: `seat` has no cards and its claim stands, so it wins. */
  | { type: "went_out"; seat: number };

export type ActionKey =
  | number
  | string;

/** What a frontend says beside the game's own events, since one seat's events cannot be held to the rules. */
export type Cue =
  | { type: "your_turn"; legal: Array<ActionKey> }
  | { type: "game_over"; scores: Array<number> };

/** How a claim sounds. All hear it, and it changes no rule. */
export type HatTone = "confident" | "neutral" | "hesitant";

export type HatAction =
  | { type: "accept" }
  | { type: "refuse" }
  | { type: "claim"; object: string; tone?: HatTone | null };

/** The colour of a card's back. */
export type HatColour = "dark" | "light";

/** The arrow on a card's back. */
export type HatArrow = "left" | "right";

/** What a seat observes. Every object is in that seat's own names, which fog may have crossed. */
export type HatEvent =
  /** Kind 0: a new deal. Rounds count from 0, and card numbers start again. */
  | { type: "round_began"; round: number; starter: number }
  /** Kind 1: `seat` gets a gift, face up. */
  | { type: "dealt"; seat: number; card: number; object: string }
  /** Kind 2: the shop has a new top card. */
  | { type: "shop"; card: number; object: string }
  /** Kind 3: `seat` takes the shop's top card. */
  | { type: "took"; seat: number; card: number }
  /** Kind 4: all have their last look at `card`, which is turned face down. */
  | { type: "turned"; card: number; object: string; colour: HatColour; arrow: HatArrow }
  /** Kind 5: `giver` has `card` in hand for `receiver`, and must make a claim. */
  | { type: "passing"; giver: number; receiver: number; card: number }
  /** Kind 6: `giver` calls `card` an `object`, and `receiver` must answer. */
  | { type: "claimed"; giver: number; receiver: number; card: number; object: string; tone: HatTone }
  /** Kind 7: `seat` keeps `card`. */
  | { type: "accepted"; seat: number; card: number }
  /** Kind 8: `seat` refuses `card`, which is turned up as an `object` and goes to `loser` as a penalty. */
  | { type: "refused"; seat: number; card: number; object: string; loser: number }
  /** Kind 9, private: fog touched these two cards, and may have crossed them. */
  | { type: "hazy"; first: number; second: number }
  /** Kind 10: someone holds three penalties, or the round is `truncated` at the pass cap. */
  | { type: "round_ended"; truncated: boolean };

/** What a seat observes. A record is 4 bytes: the kind, the fields in order, then zeros. */
export type KuhnEvent =
  /** Kind 0, private: `seat`, which is the observer's, holds `card`. */
  | { type: "dealt"; seat: number; card: number }
  /** Kind 1: `seat` passes before any bet. */
  | { type: "checked"; seat: number }
  /** Kind 2: `seat` makes the hand's one bet. */
  | { type: "bet"; seat: number }
  /** Kind 3: `seat` passes after the bet. */
  | { type: "folded"; seat: number }
  /** Kind 4: `seat` matches the bet. */
  | { type: "called"; seat: number }
  /** Kind 5: `seat` shows its card at the showdown. */
  | { type: "showed"; seat: number; card: number }
  /** Kind 6: `seat` takes the pot, of which the others put in `chips`. */
  | { type: "won"; seat: number; chips: number };

/** An action. Its number is its place here. */
export type LeducBet = "fold" | "call" | "raise";

export type LeducAction = {
  type: LeducBet;
};

/** What a seat observes. A record is 4 bytes: the kind, the fields in order, then zeros. */
export type LeducEvent =
  /** Kind 0, private: `seat`, which is the observer's, holds `card`. */
  | { type: "dealt"; seat: number; card: number }
  /** Kind 1: `seat` folds, calls or raises. */
  | { type: "bet"; seat: number; bet: LeducBet }
  /** Kind 2: the public card is turned up, and the second round begins. */
  | { type: "board"; card: number }
  /** Kind 3: `seat` shows its card at the showdown. */
  | { type: "showed"; seat: number; card: number };

/** What a seat observes. A record is 8 bytes: the kind, the fields in order, then zeros. Dice take a byte each. */
export type LiarsDiceEvent =
  /** Kind 0, private: one die of `seat`, which is the observer's, shows `face`. */
  | { type: "rolled"; seat: number; face: number }
  /** Kind 1: `seat` bids `quantity` dice of `face`. */
  | { type: "bid"; seat: number; quantity: number; face: number }
  /** Kind 2: `seat` challenges the last bid. */
  | { type: "challenged"; seat: number }
  /** Kind 3: `seat` shows its `dice`. */
  | { type: "showed"; seat: number; dice: Array<number> }
  /** Kind 4: so many dice were `found` to count as `face`, and `loser` loses the round. */
  | { type: "counted"; face: number; found: number; loser: number }
  /** Kind 5, with `play=out`: `seat` gives up a die, and has so many `left`. */
  | { type: "lost_die"; seat: number; left: number };

export type TriviaAction =
  | { type: "pick"; space: number }
  | { type: "refill"; category: number }
  | { type: "say"; text: string }
  | { type: "choose"; choice: number };

/** What a seat observes. No event says where in the bank a question is. */
export type TriviaEvent =
  /** Kind 0: the deck of `category` is called `text`, and starts with so many `cards`. */
  | { type: "deck"; category: number; cards: number; text: string }
  /** Kind 1: a selector is turned up. Its `letter`, from 0, says which question is read on every card. */
  | { type: "selector"; letter: number }
  /** Kind 2: a card of `category` is dealt to `space`. */
  | { type: "dealt"; space: number; category: number }
  /** Kind 3: `seat` picks `space`, and hears its question. So many `choices` follow; with none, it is open. */
  | { type: "asked"; seat: number; space: number; choices: number; text: string }
  /** Kind 4: one option of the question. */
  | { type: "offered"; choice: number; text: string }
  /** Kind 5: `seat` answers, and keeps the card if `correct`. In a record, no `choice` is 255. */
  | { type: "answered"; seat: number; correct: boolean; choice: number | null; text: string }
  /** Kind 6, for the reader alone unless `reveal=all`: the right answer. */
  | { type: "revealed"; text: string }
  /** Kind 7: `seat` fills `space` from the deck of `category`. */
  | { type: "refilled"; seat: number; space: number; category: number }
  /** Kind 8: a deck ran out, so every category's discards are shuffled into their decks. */
  | { type: "reshuffled" };

/** One seat of a hosted table. */
export type SeatSetup = {
  /** The agent's spec. Without one the seat is a client's, and has no fog. */
  agent?: string | null;
  /** What the others call it: up to 40 characters. */
  name?: string | null;
};

/** A question with its answer. */
export type Question = {
  /** What is read aloud. */
  question: string;
  /** The right answer. */
  answer: string;
  /** Other wordings of the right answer. */
  aliases?: Array<string>;
  /** Every option in the order written, `answer` among them. Empty for an open question. */
  choices?: Array<string>;
  /** The category, where the bank gives one. */
  category?: string | null;
  /** Item-response difficulty in logits, where the bank gives one. Zero is average. */
  difficulty?: number | null;
};

/** What `adaptive` aims for and knows of one player in one game. Keep it with the player, from each game to the next. */
export type Adaptive = {
  /** The share of the games that the player should win, or in a game for a score, of the points that change hands. */
  win_rate?: number;
  /** From 0 to 3, which are `random`, `easy`, `medium` and `hard`. At 1.25, it plays one game in four as `medium`. */
  level?: number;
  /** How many games the level rests on. It moves faster in the first few. */
  games?: number;
  /** The player's seat. Without it, all the clients of a table count as one player, as do a lone opponent's rivals. */
  seat?: number | null;
};

/** A game for Parlour to run. */
export type TableSetup = {
  /** The game's spec. Without `players`, it has as many as there are seats. */
  game: string;
  /** Who sits where. */
  seats: Array<SeatSetup>;
  /** The seed, as a decimal string; random if absent. Whoever knows it knows the cards. */
  seed?: string | null;
  /** Which of the seed's deals to play, as a tournament numbers them. */
  deal?: number;
  /** Whether a typed move must name its action in full, so that chatter is not taken for one. */
  strict?: boolean;
  /** The frontend's own name for each object in the deck. */
  names?: Array<string>;
  /** The frontend's own questions, in place of a bank. */
  questions?: Array<Question>;
  /** What `adaptive` opponents aim for and know of the player: the `adaptive` with which the last game ended. */
  adaptive?: Adaptive | null;
};

/** One agent for a game that the frontend runs. */
export type OpponentSetup = {
  /** The rules that the frontend plays by, as a spec. */
  game: string;
  /** The agent's spec. Its `fog`, or else the game's, is applied to the events that it is sent. */
  agent: string;
  /** The agent's seat. */
  seat: number;
  /** The seed of the agent and its fog, as a decimal string; random if absent. */
  seed?: string | null;
  /** The frontend's own names for the objects in its deck. */
  names?: Array<string>;
  /** The frontend's own questions, for an agent that models knowledge by consulting the bank. */
  questions?: Array<Question>;
  /** What `adaptive` opponents aim for and know of the player: the `adaptive` with which the last game ended. */
  adaptive?: Adaptive | null;
};

/** Who is in a seat. */
export type Player = {
  /** Unique at its table. */
  name: string;
  /** Whether Parlour plays the seat. */
  is_agent: boolean;
};

/** The manner of one move at a table. */
export type MoveManner = {
  /** The number of the move's first event, which the manner comes just before. */
  event: number;
  /** Who moves. */
  seat: number;
  /** How long it seems to think. */
  seconds: number;
  /** What it says. */
  line: string;
};

/** A line of table talk. It is a player's own text, so show it only as text. */
export type Said = {
  /** The number of the event that it comes just before. */
  event: number;
  /** Who said it. */
  seat: number;
  /** One line, of up to 200 characters. */
  text: string;
};

/** Why a game stopped. */
export type Ending = "finished" | "truncated" | "forfeited";

/** How a game ended. */
export type Outcome = {
  /** Why it stopped. */
  ending: Ending;
  /** By seat; higher is better. */
  scores: Array<number>;
  /** The seats with the best score; nobody after a forfeit. */
  winners: Array<number>;
  /** The seat that resigned or whose agent was at fault. */
  forfeited_by: number | null;
};

/** A table as one seat may know it. */
export type View = {
  /** The game's public settings, as a spec. */
  game: string;
  /** Whose view it is. */
  seat: number;
  /** Who sits where. */
  players: Array<Player>;
  /** How many moves have been made. Send it with an action, and a repeat of that request does not act twice. */
  turn: number;
  /** The seat whose turn it is, unless the game is over. */
  to_act: number | null;
  /** The seat's events, from the one that was asked for. */
  events: Array<unknown>;
  /** The same events as sentences. */
  lines: Array<string>;
  /** How the agents made the moves among those events. */
  manners: Array<MoveManner>;
  /** With `talk=on`, what was said with those moves. */
  talk: Array<Said>;
  /** The number of the next event: ask from there next time. */
  next: number;
  /** The actions open to this seat; none unless it is to act. */
  legal: Array<unknown>;
  /** Whether those actions may carry a `text`. */
  free_text: boolean;
  /** What a person may type, if this seat is to act. */
  prompt: string | null;
  /** How the game ended, if it has. */
  outcome: Outcome | null;
  /** At a table with an `adaptive` agent: what to set the next game up with. It takes in this game's result once there is one. */
  adaptive?: Adaptive | null;
};

/** A table as all its seats know it. */
export type PublicView = {
  /** The game's public settings, as a spec. */
  game: string;
  /** Who sits where. */
  players: Array<Player>;
  /** How many moves have been made. */
  turn: number;
  /** The seat whose turn it is, unless the game is over. */
  to_act: number | null;
  /** The events that every seat was told, from the one that was asked for. They are numbered apart from any seat's. */
  events: Array<unknown>;
  /** The same events as sentences. */
  lines: Array<string>;
  /** How the agents made the moves among those events. */
  manners: Array<MoveManner>;
  /** With `talk=on`, what was said with those moves. */
  talk: Array<Said>;
  /** The number of the next event: ask from there next time. */
  next: number;
  /** How the game ended, if it has. */
  outcome: Outcome | null;
};

/** One thing that an agent thought possible. */
export type Belief = {
  /** An object, an option or a card. */
  name: string;
  /** From 0 to 1. */
  probability: number;
};

/** What lay behind one move of a finished game. */
export type Remark = {
  /** Who moved. */
  seat: number;
  /** The move, as a sentence. */
  line: string;
  /** What the card or the answer really was, if the reader may know. */
  truth: string | null;
  /** What an agent believed, likeliest first. */
  beliefs: Array<Belief>;
  /** The game's words for the move, such as `false`, `lie`, `bluff` and `bait`. */
  labels: Array<string>;
};

/** Where an opponent's game stands. */
export type Status = {
  /** The agent's seat. */
  seat: number;
  /** How many events it has taken, which is the number of the next. */
  next: number;
  /** The seat whose turn it is, unless an event must come first or the game is over. */
  to_act: number | null;
  /** The event that must come before it is anyone's turn, in words. */
  awaiting: string | null;
  /** How the game ended, if it has. */
  outcome: Outcome | null;
  /** For an `adaptive` agent: what to set the next game up with. It takes in this game's result once there is one. */
  adaptive?: Adaptive | null;
};

/** How an agent makes a move. Parlour never waits: a frontend may pause for `seconds`, and then show the `line`. */
export type Manner = {
  /** How long it seems to think. */
  seconds: number;
  /** What it says. */
  line: string;
};

/** The kinds of [`Error`]. */
export type ErrorKind = "bad_request" | "out_of_turn" | "illegal_action" | "impossible_event" | "bad_save" | "agent_fault" | "agent_unavailable" | "broken_game";

/** What a parameter may hold, besides its [`words`](Param::words). */
export type ParamKind =
  /** A whole number in an inclusive range. */
  | { kind: "integer"; min: number; max: number }
  /** A finite number in an inclusive range. */
  | { kind: "number"; min: number; max: number }
  /** One of its words and nothing else. */
  | { kind: "word" }
  /** Any text. Only an operator may set it. */
  | { kind: "text" }
  /** A file or folder, whose content is part of the identity of what reads it. Only an operator may set it. */
  | { kind: "path" };

/** A parameter of a game or an agent. */
export type Param = { name: string; about: string; default: string; words: Array<string> } & ParamKind;
