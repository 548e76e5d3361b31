//! The English that the amendments add, in the form of the judge's own lexicon.

use crate::judge::lexicon::Words;

/// Titles that serve as surnames, and that too many bear for one alone to name anybody.
pub const SHARED_TITLES: Words =
    Words("khan singh kaur kumar devi bai begum bibi shah mirza sultan pasha bey agha effendi lama rinpoche");
/// Given names in the lexicon that are well known as surnames.
pub const SURNAMES_TOO: Words = Words(
    "arthur bruce douglas drew francis frank franklin george henry herbert howard james lawrence leonard louis martin \
     nelson oliver ray simon thomas",
);
/// What may stand before a name, besides the lexicon's titles.
pub const HONORIFICS: Words = Words(
    "archduke ayatollah baron baroness bishop brother chairman chief commander commodore count countess duchess duke \
     earl father field friar governor guru imam kaiser lieutenant madam madame mme rev mahatma maid major marshal marquis mother pandit \
     rabbi sergeant sheikh shogun sister swami viscount",
);

/// Callings that the lexicon's people lack.
pub const CALLINGS: Words = Words(
    "abbot activist anatomist aviator bandleader batsman bowler caliph champion chieftain clockmaker comedian \
     conqueror cricketer dancer designer diplomat draper dramatist engineer entrepreneur girl boy golfer gymnast hero \
     heroine jockey lawyer manager master merchant missionary monk mystic naturalist nun nurse outlaw pilot pioneer \
     pirate priest producer prophet rapper rebel reformer revolutionary runner sailor scholar skater soldier spy star \
     striker surgeon swimmer teacher traveller traveler trumpeter tycoon warrior",
);
/// What may be said of a thing, after its name or before it, and never makes it another.
pub const DESCRIPTIONS: Words = Words(
    "aircraft airliner ancient castle cathedral cave church city fc fortress jet liner mausoleum monte monument mosque \
     movement palace prison ruins ship site ss temple town village volcano",
);

/// What has a title or a fixed wording, in which "or", a slash and "Kingdom of" are part of the answer.
pub const TITLED_THINGS: Words = Words(
    "album band book catchphrase expression film game hit idiom line lyric motto movie musical novel opera password phrase play \
     poem programme quote saying series show single sitcom slogan song title",
);
/// A question with one of these wants all the parts of its answer.
pub const SEVERAL: Words = Words("both duo trio pair order respectively stand stands two 2 3 4 5");
pub const FIXED_PAIRS: &str = "trick treat,fight flight,truth dare,dead alive,heads tails,sink swim,do die,hit miss,\
    make break,rain shine,friend foe,feast famine,true false,yes no,odd even,sooner later,give take,publish perish,\
    input output,read write,stop go,victory death,liberty death";

/// Each word, then its abbreviations.
pub const ABBREVIATIONS: &str = "brothers bros,university univ uni,department dept,national natl nat,\
    international intl,corporation corp,incorporated inc,limited ltd,association assoc assn,government govt gov,\
    republic rep,institute inst,avenue ave av,boulevard blvd,road rd,square sq,street saint,island isl,islands isls,\
    mountain mtn,mountains mts mtns,north n,south s,east e,west w,northern n,southern s,western w,united utd,\
    lieutenant lt,sergeant sgt,colonel col,captain capt,general gen,president pres,reverend rev,governor gov,\
    volume vol,number num,william wm,charles chas,george geo,thomas thos";

/// What stands before "of" in the formal name of a state.
pub const STATES: Words = Words("republic kingdom commonwealth principality duchy sultanate federation state");
pub const STATE_QUALIFIERS: Words =
    Words("federal federative democratic peoples islamic socialist arab united grand hashemite oriental plurinational");
/// Names that two states have shared, which only the rest of the formal name tells apart.
pub const DIVIDED: Words = Words("china korea congo vietnam yemen");
