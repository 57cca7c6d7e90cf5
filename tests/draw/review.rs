//! The page of a review, in a browser.

use hexcgt::format::games;
use hexcgt::format::review::{self, Entry, Reviewed};
use hexcgt::{Budget, Review};

use crate::AWKWARD;
use crate::browser::Browser;

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_page_steps_through_the_game_and_shows_the_better_line() {
    let (found, budget) = (
        games::read("3x3 a1 c3 b2", None).remove(0).unwrap(),
        Budget::default(),
    );
    let mut review = Review::new(&found.game, &budget).unwrap();
    review.run(&budget).unwrap();
    let entry = Entry::Reviewed(Reviewed::new(AWKWARD, found, &review, None).into());
    let browser = Browser::showing(&review::page(&[entry]));
    let labels = || browser.read("g:not(.off) > text", "text").join(" ");

    assert!(browser.read("h2", "text")[0].starts_with(AWKWARD));
    assert_eq!(
        browser.read("[role=status]", "text"),
        ["Move 2, Blue c3: a blunder; b2 wins."]
    );
    assert_eq!(labels(), "1 2 !");
    browser.click("[data-better='2']");
    assert_eq!(labels(), "1 A");
    browser.click("[data-by='1']");
    assert_eq!(labels(), "1 2 3");
    browser.click("[data-by='-Infinity']");
    assert_eq!(labels(), "");
}
