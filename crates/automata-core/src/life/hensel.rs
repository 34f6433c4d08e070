//! Hensel's letters for the ways to arrange some live neighbours, up to rotation and reflection.

use std::sync::LazyLock;

/// Where each neighbour is in a table index, clockwise from north.
const RING: [usize; 8] = [7, 6, 3, 0, 1, 2, 5, 8];

/// An example of each letter for one to four neighbours, clockwise from north. Five to seven
/// neighbours take the letter of the cells that they leave dead.
const EXAMPLES: [(u8, &str); 31] = [
    (b'c', ".O......"),
    (b'e', "O......."),
    (b'a', "OO......"),
    (b'c', ".O.O...."),
    (b'e', "O.O....."),
    (b'i', "O...O..."),
    (b'k', "O..O...."),
    (b'n', ".O...O.."),
    (b'a', "OOO....."),
    (b'c', ".O.O.O.."),
    (b'e', "O.O.O..."),
    (b'i', "OO.....O"),
    (b'j', "OO....O."),
    (b'k', "O.O..O.."),
    (b'n', "OO.O...."),
    (b'q', "OO...O.."),
    (b'r', "OO..O..."),
    (b'y', "O..O.O.."),
    (b'a', "OOOO...."),
    (b'c', ".O.O.O.O"),
    (b'e', "O.O.O.O."),
    (b'i', "OO.OO..."),
    (b'j', "OO..O.O."),
    (b'k', "OO.O..O."),
    (b'n', "OO.O...O"),
    (b'q', "OOO..O.."),
    (b'r', "OOO.O..."),
    (b't', "OO..O..O"),
    (b'w', "OO...OO."),
    (b'y', "OO.O.O.."),
    (b'z', "OO..OO.."),
];

/// The letter of the neighbours in a table index. With none or all eight there is no choice,
/// and they count as `a`.
pub(super) fn letter(cells: usize) -> u8 {
    static LETTERS: LazyLock<[u8; 256]> = LazyLock::new(|| {
        let mut letters = [b'a'; 256];
        for (letter, example) in EXAMPLES {
            let ring = example.bytes().rfold(0_u8, |ring, cell| ring << 1 | u8::from(cell == b'O'));
            let mirrored = ring.reverse_bits().rotate_left(1);
            for turn in [0, 2, 4, 6] {
                for image in [ring.rotate_left(turn), mirrored.rotate_left(turn)] {
                    letters[usize::from(image)] = letter;
                    if image.count_ones() < 4 {
                        letters[usize::from(!image)] = letter;
                    }
                }
            }
        }
        letters
    });
    LETTERS[RING.iter().rfold(0, |ring, bit| ring << 1 | (cells >> bit & 1))]
}

/// Paul Callahan's letter for the six neighbours of a hexagon, after the places on a benzene
/// ring: ortho, meta and para. Where there is no choice, they count as `a`.
pub(super) fn hexagonal_letter(cells: usize) -> u8 {
    let ring =
        [7, 3, 0, 1, 5, 8].iter().fold(0_u32, |ring, bit| ring << 1 | (cells as u32 >> bit & 1));
    let fewer = if ring.count_ones() > 3 { !ring & 0b11_1111 } else { ring };
    let pairs = |apart: u32| (fewer & (fewer >> apart | fewer << (6 - apart))).count_ones();
    match (fewer.count_ones(), pairs(1), pairs(2)) {
        (0 | 1, ..) => b'a',
        (2, 1, _) | (3, 2, _) => b'o',
        (2, _, 1) | (3, 1, _) => b'm',
        _ => b'p',
    }
}

/// The letters that can follow a neighbour count, in alphabetical order.
pub(super) fn letters(count: usize) -> &'static str {
    ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"][count.min(8 - count)]
}
