//! Every screen, with six long and non-Latin names. `PUGEYE_SCREENSHOTS=DIR` saves a picture of each.

use pugeye::vision::advice::Advice;

use super::*;

const NAMES: [&str; 6] = ["Ana", "Maximiliana-Josephine Featherstonehaugh", "小美", "محمد", "Ελένη", "अनन्या"];

fn tour(look: &str, size: Vec2, zoom: f32) {
    let players = |count: usize| {
        let each = NAMES
            .iter()
            .zip([6, 12, 2, 4, 8, 10])
            .map(|(name, seat)| format!("{{ name = \"{name}\", seat = {seat} }}"));
        each.take(count).collect::<Vec<_>>().join(", ")
    };
    let settings = format!(
        "version = 1\nlook = \"{look}\"\nreduced_motion = true\ncamera = {{ source = \"Kitchen\" }}\n\
         dog_rush = {{ players = [{}] }}\ntongues_out = {{ players = [{}] }}\n",
        players(6),
        players(4)
    );
    let mut family = Family::open(home_with(&settings), Props::default(), size, zoom);
    let mut stops = 0;
    let mut stop = |family: &mut Family, clicks: &[&str], text: &str| {
        clicks.iter().for_each(|name| family.click(name));
        family.see(text);
        family.window.run_steps(2);
        let right_edge = family.window.ctx.viewport_rect().right() * zoom;
        for node in family.nodes().filter(|node| node.accesskit_node().role() == Role::Button) {
            assert!(node.rect().right() <= right_edge, "{:?} is cut off at {text}", node.accesskit_node().label());
        }
        stops += 1;
        if let Some(folder) = std::env::var_os("PUGEYE_SCREENSHOTS") {
            let path = std::path::Path::new(&folder).join(format!("{look}-{}x{zoom}-{stops:02}.bmp", size.x));
            family.textures.save_frame(&family.window.ctx, family.window.output(), &path);
        }
    };
    let family = &mut family;
    family.props.stage().advice = vec![Advice::Glare, Advice::OutOfView { across: 1, down: 0 }];
    stop(family, &["Set up: Dog Rush"], "What the camera sees");
    stop(family, &["Camera"], "Use Kitchen");
    stop(family, &["Aim"], "There is glare.");
    stop(family, &["Next", "The table is clear", "The pieces are out"], "I found 6");
    family.props.stage().view.dogs =
        Dog::ALL.into_iter().zip(1..).map(|(dog, n)| (dog, n as f32 * glam::Vec2::new(40.0, 24.0))).collect();
    stop(family, &["Players", "Start!", "red"], "Find the red dog!");
    family.round(&[(6, Dog::Blue, 0.0), (12, Dog::Red, 0.01)]);
    stop(family, &[], "Too close to call.");
    stop(family, &["Ana"], "Not that dog");
    stop(family, &["Slow replay"], "ms later");
    stop(family, &["Close", "Fix a call"], "It didn't happen");
    stop(family, &["Close", "Menu"], "Join the match");
    stop(family, &["Close", "Ask me"], "Guide my hand");
    family.click("Close");
    for _ in 0..3 {
        family.click("red");
        family.see("Find the red dog!");
        family.round(&[(12, Dog::Red, 0.0)]);
    }
    stop(family, &[], "wins the game!");

    family.props.stage().view.dogs.clear();
    ["Menu", "Home", "Play Tongues Out!"].into_iter().for_each(|name| family.click(name));
    family.see("What the camera sees");
    family.happens([roll(6, ["red", "yellow"]), squeeze(6, 1, &["red"])]);
    stop(family, &[], "Ana has 1 pug.");
    family.happens([squeeze(6, 2, &["pink", "orange"])]);
    stop(family, &[], "show me again!");
    stop(family, &["Menu", "Home"], "is not finished");
    stop(family, &["Settings"], "Reduce motion");
    stop(family, &["Close", "History", "Show the rounds of match 1"], "Right!");
    family.click("Home");
    family.click("Check my box: Tongues Out!");
    family.see("What the camera sees");
    family.happens([squeeze(6, 1, &["red"])]);
    stop(family, &[], "What colour was it really?");
    family.drop_file("round.mp4");
    stop(family, &[], "I followed 2 leads.");
    stop(family, &["Close", "Home", "Set up: Dog Rush", "Camera", "Keep score without a camera"], "a head start");
    stop(family, &["Start!"], "You pick");
}

#[test]
fn on_a_laptop() {
    tour("light", LAPTOP, 1.0);
}

#[test]
fn on_a_television_in_the_dark() {
    tour("dark", vec2(1920.0, 1080.0), 1.6875);
}

#[test]
fn in_high_contrast_with_text_at_200_percent() {
    tour("high-contrast", LAPTOP, 2.0);
}
