//! A school's register on its way into the class. `PUGEYE_SCREENSHOTS=DIR` saves pictures of its table.

use super::keeping::files;
use super::*;

const WORKBOOK: &[u8] = include_bytes!("../../fixtures/class/two-classes.xlsx");
const FIELD: &str = "Type names, or paste a list";

impl Family {
    fn in_class() -> Self {
        let mut family = Self::with_settings(&without_camera(SETTINGS));
        family.click("Class");
        family
    }

    fn offer_list(&mut self, list: &str) {
        self.type_in(FIELD, list);
        self.click("Add to the class");
    }

    fn open_list(&mut self, name: &str, contents: &[u8]) {
        fs::write(self.folders.personal[0].join(name), contents).unwrap();
        self.clicks(&["Open a CSV or Excel file", name]);
    }

    fn roll_call(&self) -> String {
        self.class().children.into_iter().map(|child| child.name).collect::<Vec<_>>().join("|")
    }
}

#[test]
fn a_wrong_guess_is_put_right_by_keyboard_and_ear() {
    let mut family = Family::in_class();
    family.tab_to(FIELD);
    let list = "Bola\tAdeyemi Tomi\nJo\tReid Finn\nIda\tLund Freja\nSam\tHale Caretaker\n";
    family.window.event(egui::Event::Paste(list.into()));
    family.hear("I will show you this list");
    family.choose("Add to the class");
    family.hear("4 to add: Bola, Jo, Ida, Sam.");
    for (choice, names) in [
        ("Name column: Adeyemi Tomi…", "Adeyemi, Reid, Lund, Hale."),
        ("First name: Keep the whole name", "Adeyemi Tomi, Reid Finn,"),
        ("First name: Comes last", "Tomi, Finn, Freja, Caretaker."),
    ] {
        family.choose(choice);
        family.hear(names);
    }
    family.choose("Family name column: None");
    family.tab_to("Add these children");
    (0..4).for_each(|_| family.press(Key::Tab));
    family.hear("Hale Caretaker, on");
    family.press(Key::Space);
    family.hear("Left out");
    assert_eq!(family.roll_call(), "");
    family.choose("Add these children");
    family.hear("3 children are in the class.");
    assert_eq!(family.roll_call(), "Tomi|Finn|Freja");
    family.choose("Undo adding 3 children");
    family.hear("I took them out again. Nobody is in the class yet.");
}

#[test]
fn closing_the_table_adds_nobody_and_keeps_what_was_typed() {
    let mut family = Family::in_class();
    family.offer_list("Tomi, Finn, Nour\nFreja, Noé, Ida");
    family.click("Close");
    assert_eq!(family.roll_call(), "");
    family.clicks(&["Check the list", "Read: A child in each cell", "Add these children"]);
    assert_eq!(family.roll_call(), "Tomi|Finn|Nour|Freja|Noé|Ida");
}

#[test]
fn a_csv_file_gives_the_same_children_however_excel_saved_it() {
    let text = "École du Pré;;\r\n;;\r\nNom;Prénom;Remarque\r\nROUX;Noé;\"lunettes; devant\"\r\nLE GALL;Maëlle;\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", text.replace(';', "\t")).encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    for (name, contents) in [
        ("plain.csv", text.into()),
        ("marked.CSV", format!("\u{feff}{}", text.replace(';', ",")).into()),
        ("unicode.txt", utf16(u16::to_le_bytes)),
        ("big-endian.tsv", utf16(u16::to_be_bytes)),
        ("windows.csv", text.chars().map(|sign| u8::try_from(sign).unwrap()).collect()),
    ] {
        let mut family = Family::in_class();
        family.open_list(name, &contents);
        family.see("2 to add: Noé, Maëlle.");
        assert_eq!(family.shows("If accents look wrong"), name == "windows.csv");
        family.click("Add these children");
        assert_eq!(family.roll_call(), "Noé|Maëlle");
    }
}

#[test]
fn a_workbook_offers_its_sheets_and_leaves_no_copy() {
    let mut family = Family::in_class();
    family.open_list("school.xlsx", WORKBOOK);
    family.see("3 to add: Tomi, Łucja, Finn.");
    assert!(family.shows("2020-03-14") && !family.shows("Leavers") && !family.shows("Cover"));
    family.clicks(&["Read: Wrens", "Add these children"]);
    assert_eq!(family.roll_call(), "Nour|Freja");
    family.clicks(&["Nour", "Delete this child", "Delete for good"]);
    let is_gone = |text: &str| !["Nour", "Haddad", "Lund", "Tomi"].iter().any(|trace| text.contains(trace));
    family.until("deleted", |family| files(family.home.path()).iter().all(|file| is_gone(&file.1)));
}

#[test]
fn a_file_that_is_no_list_says_why_and_changes_nothing() {
    let long = "Finn,Reid\n".repeat(301);
    for (name, contents, why) in [
        ("torn.xlsx", &WORKBOOK[..900], "I cannot read torn.xlsx as a list."),
        ("locked.xlsx", b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1\0\0\0\0", "with no password"),
        ("empty.csv", b"", "I found no name there."),
        ("school.csv", long.as_bytes(), "I read at most 300 rows."),
    ] {
        let mut family = Family::in_class();
        family.offer_list("Ida");
        family.open_list(name, contents);
        family.hear(why);
        assert_eq!(family.roll_call(), "Ida");
    }
}

#[test]
fn a_second_ana_is_asked_about_and_the_first_is_not_doubled() {
    let mut family = Family::in_class();
    family.offer_list("Surname,Forename\nReid,Ana\nLund,Freja");
    family.click("Add these children");
    let longer = "Surname,Forename\nHaddad,Ana\nReid,Ana\nLund,Freja";
    family.offer_list(longer);
    family.hear("One to add: Ana R. More than one row could be Ana.");
    family.clicks(&["Ana Reid", "Ana Haddad", "Add these children"]);
    assert_eq!(family.roll_call(), "Ana|Freja|Ana H.");

    family.offer_list(longer);
    family.hear("Nobody is ticked. In the class already: Ana H., Ana, Freja.");
    family.click("Add these children");
    assert_eq!(family.roll_call(), "Ana|Freja|Ana H.");

    let mut family = family.restart();
    family.clicks(&["Class", "Children"]);
    family.offer_list("Freja and Tomi");
    family.hear("One to add: Tomi. In the class already: Freja.");
    family.clicks(&["Freja", "Add these children"]);
    assert_eq!(family.roll_call(), "Ana|Freja|Ana H.|Freja 2|Tomi");
}

#[test]
fn adding_and_undoing_keep_what_another_window_did_meanwhile() {
    let mut one = Family::in_class();
    let mut other = Family::open(one.home.clone(), Props::default(), LAPTOP, 1.0);
    other.click("Class");
    one.offer_list("Name\nTomi\nFinn\nNour\nIda");
    one.see("4 to add");
    other.offer_list("Ida");
    one.press(Key::Tab);
    one.see("In the class already: Ida.");
    one.click("Add these children");
    other.offer_list("Dev");
    other.clicks(&["Finn", "Plays by touch", "Close"]);
    one.click("Undo adding 3 children");
    one.hear("but kept those who have changed or played since: Finn.");
    assert_eq!(one.roll_call(), "Ida|Finn|Dev");
    assert!(files(one.home.path()).iter().all(|file| !file.1.contains("Tomi")));
}

#[test]
fn making_groups_again_asks_first() {
    let mut family = Family::with_class(SETTINGS, "Mina, Otto, Pia, Quin");
    family.clicks(&["Groups", "Children in a group: 2", "Make groups"]);
    let pairs = family.class().groups;
    assert_eq!(pairs.len(), 2);
    family.clicks(&["Children in a group: 4", "Make groups"]);
    family.hear("This replaces the groups");
    family.click("Close");
    assert_eq!(family.class().groups, pairs);
    family.clicks(&["Make groups", "Replace the groups"]);
    family.hear("There is one group.");
    assert_eq!(family.class().groups.len(), 1);
}

#[test]
fn the_table_fits_a_narrow_window_and_large_text_in_both_languages() {
    let list = "Riverside Infants\nNo.\tLegal surname of the pupil\tFirst name\tBorn\tParent or guardian to be telephoned first\tForm\n\
        1\tFeatherstonehaugh\tMaximiliana-Josephine\t14/03/2020\tWilhelmina Featherstonehaugh\tWrens\n\
        2\tReid\tMary Lou\t30/11/2019\tJo Reid\tWrens\n3\tLund\t<b>Freja</b>\t21/07/2020\tIda Lund\tWrens\nTotal\t\tGirls: 3";
    let english = (SETTINGS.to_owned(), ["Class", FIELD, "Add to the class", "Add these children"]);
    let field = "Tapez des prénoms, ou collez une liste";
    let french = (in_french(SETTINGS), ["Classe", field, "Ajouter à la classe", "Ajouter ces enfants"]);
    for (settings, [class, field, offer, add]) in [english, french] {
        for (size, zoom) in [(LAPTOP, 1.0), (vec2(360.0, 640.0), 1.0), (vec2(800.0, 600.0), 2.0)] {
            let mut family = Family::open(home_with(&settings), Props::default(), size, zoom);
            let inspect = |family: &mut Family, stop: &str| {
                family.window.run_steps(3);
                let Family { window, textures, .. } = &*family;
                if let Some(folder) = std::env::var_os("PUGEYE_SCREENSHOTS") {
                    let name = format!("register-{class}-{}-{stop}.png", size.x);
                    textures.save_frame(&window.ctx, window.output(), &std::path::Path::new(&folder).join(name));
                }
                let edge = window.ctx.viewport_rect().right() * zoom;
                let roles = [Role::Button, Role::CheckBox, Role::RadioButton, Role::Label];
                for node in family.nodes().filter(|node| roles.contains(&node.accesskit_node().role())) {
                    assert!(node.rect().right() <= edge, "{:?} is cut off", node.accesskit_node().label());
                }
            };
            family.click(class);
            family.type_in(field, list);
            family.click(offer);
            family.see(add);
            for page in ["1", "2", "3"] {
                inspect(&mut family, page);
                family.press(Key::PageDown);
            }
            family.click(add);
            inspect(&mut family, "added");
            assert_eq!(family.roll_call(), "Maximiliana-Josephine|Mary Lou|<b>Freja</b>");
        }
    }
}
