//! The parts that words can play. A language's data file says which words play which.

macro_rules! classes {
    ($($(#[$note:meta])* $name:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Class {
            $($(#[$note])* $name,)*
        }

        impl Class {
            pub const COUNT: usize = [$(Self::$name,)*].len();

            pub fn named(name: &str) -> Option<Self> {
                [$((stringify!($name), Self::$name),)*].iter().find(|(known, _)| *known == name).map(|(_, class)| *class)
            }
        }
    };
}

classes! {
    // Word forms.
    Suffix Ending
    /// Negates the word that it starts.
    Prefix
    /// The form that a verb takes where no auxiliary precedes it.
    Finite
    /// The form that a verb takes after a singular subject.
    Singular
    Irregular Contraction Abbreviation
    /// Stands for the words of its detail.
    Paraphrase

    // Given by a token's shape or place, not by the data.
    Number Quoted Symbol
    /// A plural noun, or a verb in the third person: the forms are the same.
    Plural
    Past Gerund Possessive
    /// Starts with a capital letter, though it starts no sentence.
    Capital
    /// A part of the name of a remembered number.
    Kept
    /// The name of a state.
    Named
    /// A comma or conjunction inside a phrase such as "between 1 and 5".
    Joiner
    /// A conjunction that a list leaves unsaid.
    Guessed
    /// A verb that its form shows to be the finite one of its clause.
    Conjugated
    /// A word of another language that may not mean what its gloss says.
    Unsure
    /// A word of another language, in a clause whose order is in doubt.
    Tangled
    /// Stands for a pronoun of another language that could mean another noun too.
    Antecedent

    Comma Colon Semicolon Stop Open Close Dash

    // Small words.
    Determiner Indefinite Pronoun Personal There Relative Whose Be Have Do Shall Must Can Not No
    /// A determiner that points back to a thing: "its".
    Owned
    /// An adverb that changes no rule.
    Filler
    Either Both And But Or Nor Of By To With Without Preposition

    // Conditions and their order.
    If
    /// Opens a condition only at the start of a sentence.
    LeadingIf
    /// Opens a condition only where a whole clause follows.
    Timing
    /// Stays in the name of the cause that it opens.
    KeptIf
    /// Opens no condition straight after an auxiliary: "is provided".
    Participial
    /// Opens a condition that is a noun phrase.
    IfNoun
    OnlyIf Only Unless UnlessNoun
    /// A preposition that opens a condition after a value: "5 euros on Sundays".
    Scope
    For Then InWhichCase Otherwise Remaining Other However Regardless Default DefaultsTo Moreover Reason Example
    /// Before a colon, says nothing about what follows.
    Label
    /// Before a colon, makes what follows background.
    Aside
    Story Wish Follows AllOf AnyOf NoneOf Exceptions DependsOn Means Impossible Together Occur Exclusive
    Input Refused Accepted True False
    /// A table cell that allows every value.
    Any
    Each Some
    Instead InsteadOf
    /// Says that a list is tried in order.
    FirstMatch
    /// Adds nothing to a rule: "and in no other case", "rising to".
    Needless
    /// Words of the turns of phrase that are reworded before parsing.
    Ones Always Counting Grace Likewise

    // Comparisons.
    AtLeast AtMost Greater Less Equal Unequal
    /// A comparison that is also its clause's verb.
    Comparing
    Cap OrMore OrLess Between Outside Inclusive Excluding Positive Negative NotNegative Even Odd Multiple Maximum Minimum

    // Types.
    Integer Decimal Percentage Text YesNo Step Fraction Places
    /// Says nothing in a description of a field: "is given as".
    Stated
    OneOf
    /// A verb whose object can be an input with its range.
    Supply
    /// Says whether an input can be left out.
    Presence Maybe

    // Calculations.
    Plus Minus Times Divided Modulo Remainder Sum Product Difference Average Least Greatest WhicheverLess WhicheverMore
    Length Squared Factor Per Started Full First Rounded Up Down Nearest More Fewer Extra Bonus Off Free
    /// Sets a charge aside, whatever other rules say.
    Waiver
    Add Subtract Increase Decrease Multiply Scale Set Compute As Get Pay Cost Apply Contain Rated
    /// A verb that names its result, as "taxed" does the tax.
    Levy
    /// The parts of a quantity that marginal tiers price, and their sum.
    Next Rest Part Total
    /// Sets a group apart from those named before: "heavier parcels".
    Comparative
    Numeral Ordinal Magnitude Unit
    /// "10 euros per month" is an amount, not a product.
    Period
    /// Implies the quantity that its detail names.
    Measure

    // Nouns.
    /// A person, with nothing said that sets them apart.
    Anyone
    Role AgeGroup Thing System
    /// Adds nothing to the name of a quantity.
    Size
    Counted Countable Base
    /// A noun that is measured or counted.
    Quantity
    /// What a quantity with no other name counts.
    Piece
    /// Makes another quantity of the noun: a net price is not the price.
    Distinct
    /// A result that rules typically work out.
    Charge
    Price Reduction Surcharge Delivery
    /// A noun whose values exclude each other.
    Category
    Status State
    /// An adjective that is no value of a choice.
    Quality
    Chosen Same Pole Antipole Vague Roughly

    Testing

    NameColumn FactColumn NoteColumn IdColumn ResultColumn CauseColumn
    Foreign Verb Adjective
    /// More often a noun than a verb or an adjective.
    Noun
    /// Given by a rewrite to a sentence that is not about the product.
    Talk

    // Shades of meaning. From here on, a class is no part that a word plays.
    /// A verb whose subject brings its object about.
    Brings
    /// A verb that says little beside its noun: "an alert is raised".
    Slight
    /// A noun that can stand for the rule before it.
    Norm
    /// A verb that takes a list of options.
    Offers
    /// Says that a rule holds whatever others say.
    Emphatic
    /// A verb that sets a rule aside.
    Bypass
    /// Opens what is said or shown.
    Reporting
    /// Says that something is not done: "is skipped".
    Withheld
    /// After a comma, says more of the words before it.
    Detailing
    /// A noun for something that happens.
    Happening
    Adverb
    /// A comparison that can do without a quantity.
    Qualitative
    /// Weather and times, which are said of an "it" that stands for nothing.
    Ambient
    /// After "must", a verb that says what valid input is.
    Assent
    /// A determiner that points to what was just said.
    Pointing
    /// After "count", opens what something counts for.
    Towards
    /// In a text's first sentence, shows that it tells how things are today.
    Scene
    /// Was given the verb of the words before it, though it is not like them.
    Strained
}
