//! The English that the judge knows. Words are lowercase, without accents or apostrophes.

/// Words with one space between them.
#[derive(Clone, Copy)]
pub struct Words(pub &'static str);

impl Words {
    pub fn position(self, word: &str) -> Option<usize> {
        self.0.as_bytes().split(|&byte| byte == b' ').position(|listed| listed == word.as_bytes())
    }

    pub fn has(self, word: &str) -> bool {
        self.0.contains(word) && self.position(word).is_some()
    }
}

pub const ARTICLES: Words = Words("the a an");
pub const NEGATIONS: Words = Words(
    "not no never neither nor none non isnt wasnt arent werent dont doesnt didnt cant cannot wont except without \
     nobody nothing but",
);
pub const ALTERNATIVES: Words = Words("or either versus vs");
pub const COPULAS: Words = Words("is was are were");
/// What an answer to "where", "when" or "how" may open with.
pub const PREPOSITIONS: Words = Words("in on at during from by to within via through with for between");
pub const APPROXIMATIONS: Words = Words("about approximately approx around roughly circa c ca exactly some");
/// Words that join others and name nothing.
pub const FUNCTION_WORDS: Words = Words(
    "of in on at to for from by with as and or is was are were be been has have had do does did can could would will \
     that which who whom whose what when where why how this these those it its he she his her they their s",
);
/// Words that tell one thing from its namesake, and so are never implied.
pub const DISTINGUISHING: Words = Words(
    "north south east west northern southern eastern western central new old upper lower great greater lesser little \
     united real left right elder younger before after over under more less than bc plus minus sharp flat early late \
     mid middle square cubic per anti",
);

pub const MONTHS: Words =
    Words("january february march april may june july august september october november december");
pub const SHORT_MONTHS: Words = Words("jan feb mar apr may jun jul aug sep oct nov dec");

/// Units by the one name that [`SPELLINGS`] gives them.
pub const UNITS: Words = Words(
    "millimetre centimetre metre kilometre inch foot yard mile milligram gram kilogram tonne ton ounce pound litre \
     millilitre gallon pint second minute hour day week month year decade degree celsius fahrenheit kelvin percent \
     dollar euro yen cent acre hectare watt volt hertz calorie byte bit knot",
);
/// What may follow a number without changing it: "74 years old".
pub const MEASURES: Words = Words("old long tall high wide deep age aged times total oclock");
pub const TITLES: Words = Words(
    "king queen emperor empress tsar pharaoh sultan pope president prince princess sir dame lord lady doctor mr mrs \
     ms miss gen pres capt general admiral captain colonel professor saint senator reverend chancellor prime \
     minister cardinal",
);
/// Words that say what kind of thing a name names.
pub const KINDS: Words = Words(
    "mount mountain mountains lake river ocean sea desert island islands canal strait battle treaty planet dynasty \
     empire rms hms uss inc ltd corporation company language",
);

pub const PEOPLE: Words = Words(
    "who whom whose whos he she his her him man woman person president king queen emperor empress pope general admiral \
     leader ruler monarch author writer poet novelist playwright painter artist sculptor architect composer singer \
     musician actor actress director inventor scientist physicist chemist biologist mathematician astronomer \
     philosopher economist explorer navigator astronaut cosmonaut athlete player boxer footballer driver coach founder \
     minister chancellor senator dictator politician statesman surname",
);
/// What a question asks for when its answer only looks like a person's name.
pub const NOT_PEOPLE: Words = Words(
    "band group team club company country nation city town state novel book film movie song album play opera musical \
     painting poem show series game ship bridge building university award battle war sox party army union kingdom \
     states republic empire church college school brothers family court house sea river island mountain theory law \
     disease element instrument sport",
);
pub const PLACES: Words = Words("where city town capital place village located birthplace");
pub const NAME_PARTICLES: Words = Words("van von de da di del della der den du la le al el bin ibn");
pub const GIVEN_NAMES: Words = Words(
    "aaron abraham adam adolf agatha alan albert alexander alfred alice amelia andrew ann anna anne anthony antonio \
     arthur barack barbara benjamin brian bruce carl carlos catherine charles charlotte christopher claude daniel \
     david donald dorothy douglas dwight edgar edmund edward eleanor elizabeth emily emma eric ernest ferdinand \
     florence francis francisco frank franklin franz frederick friedrich gary george gerald giovanni giuseppe harold \
     harry helen henri henry herbert howard isaac jack jacob jacques james jane jean jennifer jeffrey johann johannes \
     john jonathan jose joseph juan julia julius karl kenneth kevin laura lawrence leo leonard louis ludwig marco \
     margaret maria marie mark martin mary matthew michael napoleon neil nelson nicholas nicolaus nikola oliver oscar \
     pablo patrick paul peter philip pierre ralph raymond richard robert roger ronald rosa samuel sarah sigmund \
     stephen steven susan theodore thomas timothy victor vincent vladimir walter william winston wolfgang woodrow yuri",
);
/// Each full given name, with its short forms.
pub const NICKNAMES: &str = "abraham abe,albert al bert,alexander alex,andrew andy drew,anthony tony,benjamin ben,\
    catherine cathy kate,charles charlie chuck,christopher chris,daniel dan danny,david dave,donald don,douglas doug,\
    edward ed eddie ted,elizabeth liz beth betty,frederick fred,gregory greg,james jim jimmy,jeffrey jeff,\
    jennifer jen jenny,john jack johnny,jonathan jon,joseph joe,joshua josh,katherine kate kathy katie,kenneth ken,\
    lawrence larry,margaret maggie meg,matthew matt,michael mike mick,nicholas nick,patrick pat,peter pete,\
    philip phil,raymond ray,richard rick dick,robert rob bob bobby,ronald ron,samuel sam,stephen steve,steven steve,\
    susan sue,theodore ted teddy,thomas tom tommy,timothy tim,walter walt,william will bill billy";
/// People who go by the first word of their name, each with its last word.
pub const KNOWN_BY_FIRST: &str = "napoleon bonaparte,galileo galilei,dante alighieri,michelangelo buonarroti,\
    rembrandt rijn,raphael sanzio,leonardo vinci,elvis presley,hannibal barca,genghis khan,kublai khan,mao zedong,\
    deng xiaoping,zhou enlai,chiang shek,xi jinping,saddam hussein,cleopatra vii,alexander great";
/// Middle names that tell a famous person from a famous namesake, with the surname that they share.
pub const TELLING_MIDDLE_NAMES: [(&str, &str); 2] = [("quincy", "adams"), ("h", "bush")];

/// Real words that lie one slip apart.
pub const NOT_TYPOS: &str = "neutron neuron,desert dessert,colombia columbia,silicon silicone,hungary hungry,\
    stationary stationery,complement compliment,christian christina,absorption adsorption,martial marital,\
    angles angels,thompson thomson,johnson johnston,stanford stamford,protein protean,perineal peroneal,\
    capital capitol,revolution resolution,convection convention conviction,causal casual,altitude attitude aptitude,\
    monarchy monarch,armenian arminian,mitosis miosis,\
    meiosis miosis,maltese maltose,germany german";

/// Each normal form, then the other ways to write it. Numbers are in digits by the time these apply.
pub const SPELLINGS: &str = "\
    saint:st|mount:mt|fort:ft|doctor:dr|mr:mister|junior:jr|senior:sr|tsar:czar,tzar|versus:vs|professor:prof|\
    company:co|bc:bce,before christ|ad:ce,anno domini|true:yes|false:no|plus:positive|minus:negative|\
    world war 1:ww 1,wwi,ww i,1 world war|world war 2:ww 2,wwii,ww ii,2 world war|\
    usa:united states of america,united states,us|uk:united kingdom|ussr:soviet union|un:united nations|\
    eu:european union|uae:united arab emirates|new york city:nyc|tv:television|\
    grey:gray|colour:color|centre:center|theatre:theater|aluminium:aluminum|sulphur:sulfur|century:centuries";
/// Spellings that apply only after a number or within a unit.
pub const UNIT_SPELLINGS: &str = "\
    mile per hour:mph,miles an hour|kilometre per hour:kph,km h,kmh|metre per second:m s|millimetre:mm,millimeter|\
    centimetre:cm,centimeter|kilometre:km,kms,kilometer|metre:m,meter|inch:inches|foot:feet,ft|yard:yd,yds|mile:mi|\
    milligram:mg|kilogram:kg,kgs,kilo|gram:g|ounce:oz|pound:lb,lbs,gbp|litre:l,liter|millilitre:ml,milliliter|\
    second:s,sec|minute:min|hour:h,hr,hrs|year:yr,yrs|degree:deg|celsius:c,centigrade|fahrenheit:f|\
    percent:per cent,pct|dollar:usd,us dollar|euro:eur|hertz:hz|square:sq";
