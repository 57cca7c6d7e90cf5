//! Games as players type, paste and save them.

use hexcgt::format::{games, hexworld};

/// The link of each game from its size on, or its error.
fn read(text: &str) -> Vec<String> {
    let link = |game| {
        hexworld::write_game(&game)
            .unwrap()
            .split_once('#')
            .unwrap()
            .1
            .to_owned()
    };
    let games = games::read(text, None).into_iter();
    games
        .map(|found| found.map_or_else(|error| error.message, |found| link(found.game)))
        .collect()
}

#[test]
fn each_way_to_write_a_game_gives_the_same_moves() {
    for text in [
        "a5 swap-pieces d4",
        "A5, Swap, D4.",
        "a5swapd4",
        "a5:sd4",
        "1. a5 swap pieces 2. d4 1-0",
        "1.a5 2.swap 3.d4!?",
        "1) a5 2) swap_pieces 2) d4 {a fine move}",
        "\u{feff}# a game\r\n\r\n1,a5\r\n2,swap\r\n3,d4 # the last\r\n",
        "[\"a5\", \"swap-pieces\", \"d4\"]",
        "a5 - swap → d4",
        "B a5 W swap B d4",
        "B[a5] W[swap] B[d4]",
        "# from https://hexworld.org/board/#4c1,a1\na5 swap d4 #2,b4 or https://hexworld.org/board/#4c1,a1",
        "R: a5; B: swap; R: d4",
        "boardsize 11 11\nclear_board\nplay black a5\nplay white swap-pieces\nplay black d4",
        "11x11: a5 swap d4",
        "(;GM[11]SZ[11];B[a5];W[swap-pieces];B[d4])",
        "https://hexworld.org/board/#11c1,a5:sd4",
        "See [this game](https://hexworld.org/board/#11r9c1,a5,:sd4).",
        "11c1,a5:sd4",
        "http://www.trmph.com/hex/board#11,e1e1d4",
        "#11,e1e1d4 b",
    ] {
        assert_eq!(read(text), ["11c1,a5:sd4"], "{text}");
    }
}

#[test]
fn colours_and_sizes_are_taken_as_they_are_written() {
    for (text, expected) in [
        ("B a5 W swap W d4", "11c1,a5:Sd4"),
        ("a5 swap-sides d4 pass resign", "11c1,a5:Sd4:p:rw"),
        ("a5 White resigns", "11c1,a5:rw"),
        ("a5 Black resigns", "11c1,a5:rb"),
        ("size 7\nblue a5", "7c1,:pa5"),
        ("3x5 e3", "5x3c1,e3"),
        ("boardsize 5 3\ne3", "5x3c1,e3"),
        ("19x19 a1 swaps5", "19c1,a1:ss5"),
        ("https://trmph.com/hex/board#13,m13a1", "13c1,m13a1"),
    ] {
        assert_eq!(read(text), [expected], "{text}");
    }
}

#[test]
fn an_error_names_its_move_and_points_at_it() {
    for (text, place, message) in [
        ("a5 d4 A5", "A5", "move 3: a5 is not empty"),
        ("a5 m13", "m13", "move 2: m13 is not on this board"),
        ("a5 swop d4", "swop", "move 2: expected a move"),
        ("a5 d4 (c3) e5", "(", "move 3: expected a move"),
        ("a5 b 5", "b", "move 2: no move follows"),
        ("1.a5 2.d4 4.c3", "4", "move 3: it has the number 4"),
        ("7 a5", "7", "move 1: it has the number 7"),
        (
            "a5 swap d4 swap-sides",
            "swap-sides",
            "move 4: only the second move",
        ),
        ("a5 b2 [c3 d4] e5", "[", "move 3: a list cannot hold"),
        ("a5 resign\nc3", "c3", "move 3: the game has ended"),
        (
            "play b a5\nclear_board\nplay b c3",
            "clear_board",
            "the game has ended",
        ),
        (
            "hexworld.org/board/#5,a1 b2 c3",
            "b2",
            "this looks like the rest",
        ),
        ("99x99 a5", "99x99", "a board cannot have"),
        (
            "(;SZ[3];B[a1];W[a1x])",
            "a1x",
            "move 2: `a1x` is not a cell",
        ),
        (
            "hexworld.org/board/#3,a1b1:x",
            ":",
            "move 3: expected a move",
        ),
        ("trmph.com/hex/board#3,a1b1d1", "d1", "move 3: d1 is not on"),
        (
            "hexworld.org/board/#5,a1b1\nc3d4",
            "c3d4",
            "this looks like the rest",
        ),
        (
            "trmph.com/hex/game/lg-1",
            "trmph.com/hex/game/lg-1",
            "this link holds no moves",
        ),
        ("", "", "there are no moves"),
    ] {
        let error = games::read(text, None).remove(0).expect_err(text);
        assert!(error.message.starts_with(message), "{error:?}");
        assert_eq!(&text[error.span], place);
    }
}

#[test]
fn a_bad_game_keeps_its_place_among_the_others() {
    for text in [
        "2x2 a1\n3x3\nb1 c1\nb1\n4x4 a2",
        "#2,a1 1\n#3,b1c1b1 2\n#4,a2 1",
        "(;SZ[2];B[a1])(;SZ[3];B[b1];W[c1];B[b1])(;SZ[4];B[a2])",
    ] {
        assert_eq!(
            read(text),
            ["2c1,a1", "move 3: b1 is not empty", "4c1,a2"],
            "{text}"
        );
    }
}

#[test]
fn links_and_lists_may_share_a_text() {
    let text = "My games:\nhttps://hexworld.org/board/#2c1,a1\n3x3 a1\nc3\n\nhttps://example.org/games/1\n\
                b2 was bad in game #3, https://trmph.com/hex/board#4,b2\n\nf6 g7";
    let no_moves = "this link holds no moves";
    assert_eq!(
        read(text),
        ["2c1,a1", "3c1,a1c3", no_moves, "4c1,b2", "11c1,f6g7"]
    );
}

#[test]
fn a_damaged_text_is_read_or_refused_within_it() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pieces = "a1|b2|swap|swap |:s|:r|1.|7x7|size |boardsize |B |,| |\n|#|3|{|}|é|×|→|trmph.com/hex/board#3,|hexworld.org/board/#|clear|1-0";
    let pieces = Vec::from_iter(pieces.split('|'));
    for _ in 0..5000 {
        let text =
            String::from_iter((0..rng.usize(..8)).map(|_| pieces[rng.usize(..pieces.len())]));
        let games = games::read(&text, None);
        assert!(!games.is_empty());
        for error in games.into_iter().filter_map(Result::err) {
            assert!(
                text.get(error.span).is_some() && !error.message.is_empty(),
                "{text}"
            );
        }
    }
}
