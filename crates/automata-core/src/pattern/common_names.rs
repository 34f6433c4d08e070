//! What people call the commonest objects of Conway's Life. The names are LifeWiki's.

use crate::life::{Conway, LifeRule};
use crate::names::folded;

/// The name of the object with this apgcode. Under another rule the same cells are another object.
pub(crate) fn common_name(apgcode: &str, rule: &LifeRule) -> Option<&'static str> {
    let known = COMMON_NAMES.iter().find(|(code, _)| *code == apgcode);
    known.filter(|_| rule == Conway.as_ref()).map(|&(_, name)| name)
}

/// The apgcode and the proper name of the object that is called this, if the code holds its cells.
pub(super) fn object_called(name: &str) -> Option<(&'static str, &'static str)> {
    let name = folded(name);
    COMMON_NAMES
        .iter()
        .copied()
        .find(|(code, known)| code.starts_with('x') && folded(known) == name)
}

/// Still lifes, oscillators, spaceships and growth.
const COMMON_NAMES: &[(&str, &str)] = &[
    ("xs4_33", "block"),
    ("xs6_696", "beehive"),
    ("xs7_2596", "loaf"),
    ("xs5_253", "boat"),
    ("xs6_356", "ship"),
    ("xs4_252", "tub"),
    ("xs8_6996", "pond"),
    ("xs7_25ac", "long boat"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs6_25a4", "barge"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs8_69ic", "mango"),
    ("xs7_178c", "eater 1"),
    ("xs8_25ak8", "long barge"),
    ("xs6_39c", "aircraft carrier"),
    ("xs14_69bqic", "paperclip"),
    ("xs8_35ac", "long ship"),
    ("xs9_31ego", "integral sign"),
    ("xs8_3pm", "shillelagh"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs6_bd", "snake"),
    ("xs14_g88b96z123", "big S"),
    ("xs16_g88m996z1221", "bi-pond"),
    ("xs9_178ko", "trans-boat with tail"),
    ("xs11_g8o652z11", "boat tie ship"),
    ("xs9_4aar", "hat"),
    ("xs10_35ako", "very long ship"),
    ("xs9_25ako", "very long boat"),
    ("xs8_178k8", "tub with tail"),
    ("xs12_raar", "mirrored table"),
    ("xs18_rhe0ehr", "dead spark coil"),
    ("xs8_312ko", "canoe"),
    ("xs16_j1u0696z11", "beehive on dock"),
    ("xs14_6970796", "cis-mirrored bun"),
    ("xs15_354cgc453", "moose antlers"),
    ("xs10_32qr", "block on table"),
    ("xs14_j1u066z11", "block on dock"),
    ("xs16_69egmiczx1", "scorpion"),
    ("xs10_178kk8", "beehive with tail"),
    ("xs17_2ege1ege2", "twin hat"),
    ("xs10_69ar", "loop"),
    ("xs7_3lo", "long snake"),
    ("xs14_69bo8a6", "fourteener"),
    ("xs14_39e0e93", "cis-mirrored bookend"),
    ("xs9_178kc", "cis-boat with tail"),
    ("xs14_6is079c", "cis-rotated bookend"),
    ("xs11_g0s453z11", "elevener"),
    ("xs20_3lkkl3z32w23", "mirrored dock"),
    ("xs12_330f96", "block on cap"),
    ("xs11_ggm952z1", "trans-loaf with tail"),
    ("xs10_358gkc", "cis-shillelagh"),
    ("xs14_69e0eic", "trans-mirrored bun"),
    ("xs12_330fho", "trans-block on long bookend"),
    ("xs10_g0s252z11", "tub with nine"),
    ("xs10_0drz32", "broken snake"),
    ("xs14_39e0eic", "trans-bookend and bun"),
    ("xs12_178c453", "eater head siamese eater tail"),
    ("xs12_178br", "block on cover"),
    ("xs15_j1u06a4z11", "cis-boat on dock"),
    ("xs12_3hu066", "cis-block on long bookend"),
    ("xs8_31248c", "very long snake"),
    ("xs10_3215ac", "boat with long tail"),
    ("xs9_312453", "long shillelagh"),
    ("xs13_g88m96z121", "beehive at loaf"),
    ("xs15_259e0eic", "trans-bun and wing"),
    ("xs10_3542ac", "long integral"),
    ("xs9_25a84c", "tub with long tail"),
    ("xs14_39e0e96", "cis-bookend and bun"),
    ("xs8_32qk", "hook with tail"),
    ("xs11_69lic", "loaf siamese loaf"),
    ("xs9_g0g853z11", "long canoe"),
    ("xs11_178jd", "eleven loop"),
    ("xs13_4a960ui", "cis-loaf on table"),
    ("xs11_178kic", "cis-loaf with tail"),
    ("xs16_69bob96", "symmetric scorpion"),
    ("xs10_1784ko", "claw with tail"),
    ("xs15_3lkm96z01", "bee hat"),
    ("xs18_69is0si96", "cis-mirrored dove"),
    ("xs14_g8o0e96z121", "trans-rotated bun"),
    ("xs16_259e0e952", "cis-mirrored wing"),
    ("xs13_69e0mq", "trans-snake on bun"),
    ("xs12_256o8a6", "boat tie eater tail"),
    ("xs12_2egm93", "snorkel loop"),
    ("xs12_6960ui", "beehive on table"),
    ("xs11_2530f9", "cis-boat on table"),
    ("xs10_ggka52z1", "trans-barge with tail"),
    ("xs15_3lk453z121", "trans-boat on dock"),
    ("xs14_6960uic", "beehive on cap"),
    ("xs12_o4q552z01", "beehive at beehive"),
    ("xs13_0g8o653z121", "long boat tie ship"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_318c", "beacon"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xp2_2a54", "clock"),
    ("xp2_31ago", "bipole"),
    ("xp2_0g0k053z32", "quadpole"),
    ("xp2_g8gid1e8z1226", "great on-off"),
    ("xp2_rhewehr", "spark coil"),
    ("xp8_gk2gb3z11", "figure eight"),
    ("xp4_37bkic", "mold"),
    ("xp4_ssj3744zw3", "mazing"),
    ("xp8_g3jgz1ut", "blocker"),
    ("xp3_695qc8zx33", "jam"),
    ("xp30_w33z8kqrqk8zzzx33", "trans-queen bee shuttle"),
    ("xp30_w33z8kqrqk8zzzw33", "cis-queen bee shuttle"),
    ("xp5_idiidiz01w1", "octagon 2"),
    ("xp6_ccb7w66z066", "unix"),
    ("xp14_j9d0d9j", "tumbler"),
    ("xq4_153", "glider"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
    ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"),
    ("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"),
];

#[cfg(test)]
mod tests {
    use crate::Pattern;

    #[test]
    fn each_name_gives_an_object_with_its_code() {
        for (code, name) in super::COMMON_NAMES.iter().filter(|(code, _)| code.starts_with('x')) {
            assert_eq!(Pattern::named(name).unwrap().apgcode().unwrap().as_deref(), Some(*code));
        }
    }
}
