//! Any keys, any mouse and any size.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;

#[derive(Clone, Debug)]
enum Input {
    Keys(&'static str),
    Key(char),
    Mouse(Mouse, u16, u16),
    Resize(u16, u16),
    Wait,
}

fn inputs() -> impl Strategy<Value = Input> {
    // All but saving, which would write files, and speeding up, which has no clock here to stop it.
    let keys: Vec<char> =
        " n[0r\thjklHJKL+-fF\nt\x1b?pRebdcuUigsvVmPSGBaxXyYO#%TW1379<>".chars().collect();
    let phrases = [
        "\x1bz1x1\n",
        "\x1betorus\n",
        "\x1bedead\n",
        "\x1bz70x3\n",
        "\x1baglider\n",
        "\x1bx\nLJ",
        "\x1bpwireworld\n",
        "\x1bZ3x1\n\nD8_4\n",
        "\x1bThex\n",
        "\x1bTcircle\n",
        "\x1bTlevels\n",
        "\x1bTweave\n",
        "\x1bRbrian\n",
        "\x1bRB0/S8\n",
        "\x1bRB3/S23:T0,3\n",
        "----------------------------------",
    ];
    let (left, right) = (Mouse::Press(Button::Left), Mouse::Press(Button::Right));
    let mice =
        vec![left, right, Mouse::Drag, Mouse::Drag, Mouse::Release, Mouse::WheelUp, Mouse::Hover];
    prop_oneof![
        12 => select(keys).prop_map(Input::Key),
        2 => select(phrases.to_vec()).prop_map(Input::Keys),
        4 => (select(mice), 0..50_u16, 0..20_u16).prop_map(|(mouse, x, y)| Input::Mouse(mouse, x, y)),
        1 => (0..50_u16, 0..20_u16).prop_map(|(width, height)| Input::Resize(width, height)),
        1 => (0..4_u16, 0..4_u16).prop_map(|(width, height)| Input::Resize(width, height)),
        2 => Just(Input::Wait),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn it_always_draws_and_can_always_quit(
        inputs in prop::collection::vec(inputs(), 60), is_classic in prop::bool::weighted(0.1),
    ) {
        let mut app = open(Explorer::new().with_classic(is_classic), 40, 14);
        for input in inputs {
            match input {
                Input::Keys(keys) => app.press(keys),
                Input::Key(key) => app.press(&key.to_string()),
                Input::Mouse(mouse, x, y) => app.send(Event::Mouse(mouse, (x, y).into())),
                Input::Resize(width, height) => app.resize(width, height),
                Input::Wait => app.wait(3),
            }
            prop_assert!(!app.to_string().contains('\x1b'));
        }
        app.press("\x1bqq");
        prop_assert!(app.has_quit);
    }
}

#[test]
fn every_small_size_fills_its_screen() {
    for keys in ["", "v", "?", "R9\n", "d\nq", "i", "%", "o", "aeater\n", "Tcircle\nv"] {
        let mut app = after(&format!(" pglider\n{keys}"));
        for (width, height) in (0..26).flat_map(|width| (0..10).map(move |height| (width, height)))
        {
            app.resize(width, height);
            assert!(app.frame().content.iter().all(|cell| cell.bg != ratatui::style::Color::Reset));
        }
    }
}
