use std::collections::HashSet;

use draughts_rules::Variant;

fn text(variant: Variant) -> String {
    let sections = variant.rules_in_words();
    Vec::from_iter(sections.iter().map(|section| section.sentences().join(" "))).join(" ")
}

#[test]
fn each_variant_has_words_of_its_own() {
    assert_eq!(
        HashSet::<String>::from_iter(Variant::ALL.iter().copied().map(text)).len(),
        Variant::ALL.len()
    );
    for (variant, words) in [
        (Variant::English, "12 men. Black moves first"),
        (Variant::English, "A king moves one square diagonally, forwards or backwards."),
        (Variant::EnglishRegicide, "a man that captures a king is crowned where it lands"),
        (
            Variant::International,
            "With up to 3 pieces, a king among them, against a lone king, it is drawn after 16 moves",
        ),
        (Variant::Russian, "is crowned at once, and captures on as a king"),
        (Variant::Thai, "from any distance, and lands directly behind"),
        (Variant::Frisian, "only 3 times running"),
        (Variant::Frysk, "5 men"),
        (Variant::Spanish, "12 moves"),
        (Variant::Turkish, "A man moves one square straight forwards or sideways"),
    ] {
        assert!(text(variant).contains(words), "{words} is not in {}", text(variant));
    }
}
