//! What the question tells the judge.

use super::{
    lexicon::{ALTERNATIVES, FUNCTION_WORDS, KINDS, NOT_PEOPLE, PEOPLE, PLACES, TITLES, Words},
    phrase::Phrase,
    regions, spelling,
    tokens::Token,
};

/// Of a long question only the end is read, which is where a passage has its question.
const MAX_QUESTION_BYTES: usize = 2000;
const MAX_DESCRIPTION_WORDS: usize = 5;
const OPENERS: Words = Words("which what whats many much this name number");
/// What may stand between "what" and the thing asked for.
const FILLERS: Words = Words("is was are were name of type kind sort total number");

#[derive(Clone)]
pub struct Asked {
    phrase: Phrase,
    /// The words that name the kind of thing asked for: "longest river" in "What is the longest river in Peru?".
    subject: Vec<Token>,
    /// Whether it is taken to ask for a person, whatever its words suggest.
    is_about_a_person: bool,
}

impl Asked {
    pub fn new(question: &str) -> Self {
        let phrase =
            Phrase::new(&question[question.ceil_char_boundary(question.len().saturating_sub(MAX_QUESTION_BYTES))..]);
        let is_cased = phrase.tokens.iter().any(|word| !word.is_capitalised && !word.is_number());
        let opened = phrase.tokens.iter().skip_while(|word| !word.is_in(OPENERS)).skip(1);
        let named =
            opened.skip_while(|word| word.is_in(FILLERS)).take_while(|word| !word.is_in(FUNCTION_WORDS)).take(4);
        // A name among them is something else that the question mentions.
        let subject = named.filter(|word| !(is_cased && word.is_capitalised)).cloned().collect();
        Self { phrase, subject, is_about_a_person: false }
    }

    pub fn about_a_person(&self) -> Self {
        Self { is_about_a_person: true, ..self.clone() }
    }

    pub fn says(&self, words: Words) -> bool {
        self.phrase.tokens.iter().any(|word| word.is_in(words))
    }

    /// Whether the question has this word, in the singular or the plural.
    pub fn mentions(&self, word: &Token) -> bool {
        self.phrase.tokens.iter().any(|own| spelling::is_same_word(own, word))
    }

    /// Word for word, allowing plurals and slips. A word of the question is no slip.
    pub fn finds_alike(&self, meant: &[Token], said: &[Token]) -> bool {
        let is_alike =
            |(a, b): (&Token, &Token)| spelling::is_same_word(a, b) || (spelling::is_typo(a, b) && !self.mentions(b));
        !meant.is_empty() && meant.len() == said.len() && meant.iter().zip(said).all(is_alike)
    }

    pub fn asks_for(&self, word: &Token) -> bool {
        self.subject.iter().any(|own| spelling::is_same_word(own, word))
    }

    pub fn asks_for_any(&self, words: Words) -> bool {
        self.subject.iter().any(|word| word.is_in(words))
    }

    /// "Which colours", "What are the": the noun that is asked for is a plural.
    pub fn asks_for_several(&self) -> bool {
        let opened = self.phrase.tokens.iter().skip_while(|word| !word.is_in(OPENERS)).nth(1);
        let is_plural =
            |word: &Token| word.text.ends_with('s') && !word.text.ends_with("ss") && !word.is_in(FUNCTION_WORDS);
        opened.is_some_and(|word| is_plural(word) || word.is_in(Words("are were"))) && !self.says(Words("called known"))
    }

    /// Whether the word describes what is asked for, as a name may: "Ford" in "Which Ford car".
    pub fn describes_subject(&self, word: &Token) -> bool {
        self.description().any(|own| spelling::is_same_word(own, word))
    }

    /// As [`asks_for_any`](Self::asks_for_any), with a longer description: "Which largely self-taught Indian poet".
    pub fn describes_any(&self, words: Words) -> bool {
        self.description().any(|word| word.is_in(words))
    }

    fn description(&self) -> impl Iterator<Item = &Token> {
        let opened = self.phrase.tokens.iter().skip_while(|word| !word.is_in(OPENERS)).skip(1);
        let named = opened.skip_while(|word| word.is_in(FILLERS));
        named.take_while(|word| !word.is_in(FUNCTION_WORDS) && !word.starts_item()).take(MAX_DESCRIPTION_WORDS)
    }

    /// Whether the word is the adjective of a place that the question names.
    pub fn names_the_place_of(&self, word: &Token) -> bool {
        self.phrase.tokens.iter().any(|own| own.is_capitalised && regions::is_adjective_of(word, own))
    }

    pub fn wants_a_thing(&self) -> bool {
        !self.is_about_a_person && self.asks_for_any(NOT_PEOPLE) && !self.asks_for_any(PEOPLE)
    }

    pub fn wants_a_person(&self) -> bool {
        if self.is_about_a_person || self.asks_for_any(PEOPLE) {
            return true;
        }
        let asks_where = self.phrase.tokens.first().is_some_and(|first| first.is_in(Words("where when")));
        // "He painted the Night Watch" asks for him; "What was his rank?" does not.
        let describes_someone = self.subject.is_empty() && self.says(PEOPLE) && !self.says(Words("what"));
        !self.wants_a_thing()
            && !asks_where
            && (self.says(Words("who whom whose whos")) || describes_someone || self.names_a_calling())
    }

    /// "Which Norwegian", "which cyclist", "this Frenchman".
    fn names_a_calling(&self) -> bool {
        let is_calling = |word: &str| word.len() > 6 && ["ian", "ist", "man"].iter().any(|end| word.ends_with(end));
        !self.asks_for_any(KINDS)
            && self.phrase.tokens.windows(2).any(|pair| pair[0].is_in(OPENERS) && is_calling(&pair[1].text))
    }

    /// Whether it asks for a town or a site, which a region may follow.
    pub fn wants_a_place(&self) -> bool {
        let ends_open = self.phrase.tokens.last().is_some_and(|last| last.text == "at");
        (self.says(PLACES) || ends_open) && !self.asks_for_any(Words("country countries state states nation cities"))
    }

    pub fn names_a_region(&self) -> bool {
        (0..self.phrase.tokens.len())
            .any(|at| (1..=3).filter_map(|length| self.phrase.tokens.get(at..at + length)).any(regions::is_region))
    }

    /// Whether it asks for a person of another realm, as "Which English king" and "Which king of England" may.
    pub fn rules_out(&self, country: &[Token]) -> bool {
        let words = &self.phrase.tokens;
        let is_role = |word: &Token| (word.is_in(PEOPLE) || word.is_in(TITLES)) && !word.is_in(FUNCTION_WORDS);
        let Some(role) = words.iter().position(is_role) else { return false };
        let realm = words.get(role + 2).filter(|_| words[role + 1].text == "of");
        words[..role].last().into_iter().chain(realm).any(|word| regions::is_other_realm(word, country))
    }

    pub fn wants_an_amount(&self) -> bool {
        self.says(Words("how number age length height distance speed temperature percentage population much many"))
    }

    /// "In which year BC", as opposed to a question that merely holds such a year.
    pub fn asks_in_era(&self) -> bool {
        self.phrase.tokens.windows(2).any(|pair| pair[1].text == "bc" && !pair[0].is_number())
    }

    /// Whether the word may be the past of a verb of the question: "ended" for "end", "written" for "wrote".
    pub fn has_verb_like(&self, word: &Token) -> bool {
        let is_past = !word.is_capitalised && (word.text.ends_with("ed") || word.text.ends_with("en"));
        let stem = word.text.get(..if word.text.ends_with("en") { 2 } else { 3 });
        is_past && stem.is_some_and(|stem| self.phrase.written.iter().any(|own| own.text.starts_with(stem)))
    }

    /// The "wrote" of "Who wrote Hamlet?".
    pub fn is_verb(&self, word: &Token) -> bool {
        self.phrase.written.windows(2).any(|pair| pair[0].text == "who" && pair[1].text == word.text)
    }

    /// Whether the question is about how something is written, so that another spelling is another answer.
    pub fn wants_exact_words(&self) -> bool {
        self.says(Words("spell spelled spelt spelling numeral numerals plural anagram"))
    }

    /// Whether `said` is lifted from the question, which does not offer it as one of two alternatives.
    pub fn quotes(&self, said: &Phrase) -> bool {
        let (words, length) = (&self.phrase.written, said.written.len().max(1));
        let is_offered = |at: usize| {
            let neighbours = [at.checked_sub(1), Some(at + length)];
            neighbours.into_iter().flatten().filter_map(|at| words.get(at)).any(|word| word.is_in(ALTERNATIVES))
        };
        let is_quote = |window: &[Token]| window.iter().zip(&said.written).all(|(a, b)| spelling::is_same_word(a, b));
        let mut places =
            words.windows(length).enumerate().filter(|(_, window)| is_quote(window)).map(|(at, _)| at).peekable();
        places.peek().is_some() && !places.any(is_offered)
    }

    /// Whether the word is among the few after an "in" or an "of", as "Peru" is in "the capital of Peru".
    pub fn locates_in(&self, word: &Token) -> bool {
        let mut runs = self.phrase.tokens.chunk_by(|_, next| !next.is_in(FUNCTION_WORDS));
        runs.any(|run| run[0].is_in(Words("in of")) && run[1..].iter().take(3).any(|own| own.equals(word)))
    }

    /// Whether it puts something in a place with a name.
    pub fn gives_a_location(&self) -> bool {
        let is_place = |word: &Token| word.is_capitalised && !word.is_upper_case && word.month().is_none();
        self.names_a_region() || self.phrase.tokens.windows(2).any(|pair| pair[0].text == "in" && is_place(&pair[1]))
    }

    /// Whether the question has this word as it was written.
    pub fn has_written(&self, word: &Token) -> bool {
        self.phrase.written.iter().any(|own| own.text == word.text)
    }
}
