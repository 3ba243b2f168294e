//! The steps of learning, in order: draw rows, choose the literals, learn each list, test them
//! against chance, and name the parts that they share.

use std::sync::atomic::{AtomicUsize, Ordering};

use inducta_base::{BitSet, Bits, Control, first_largest, seeded};

use crate::data::Data;
use crate::draw::draw;
use crate::limits::Limits;
use crate::literal::Draft;
use crate::member::Member;
use crate::menu::Menu;
use crate::sample::Row;
use crate::theory::{Theory, WhyEmpty};
use crate::{Examples, Settings, code, finish, haste, invent, spread};

const STAGE: &str = "rule lists";

/// Learns a theory. If `control` stops it, the theory is the best found so far.
pub fn learn(examples: &Examples, settings: &Settings, control: &Control) -> Theory {
    let data = Data::new(examples);
    let rows = draw(&data, &BitSet::new(), &mut seeded(settings.seed, 0));
    let menu = Menu::new(&data, &rows);
    let learned = drafts(&data, &menu, &rows, settings, control);
    let why_empty = learned.as_ref().err().copied();
    let majority = Draft { rules: Vec::new(), default: first_largest(data.totals.iter()) };
    let drafts = learned.unwrap_or(vec![majority]);

    let each: Vec<_> = drafts.iter().map(|draft| code::bits_by_rule(&data, &menu, draft)).collect();
    let longest = each.iter().map(Vec::len).max().unwrap_or(0);
    let bits_by_rule: Vec<Bits> = (0..longest).map(|rules| mean(&each, rules)).collect();
    let bits = bits_by_rule[longest - 1];
    let mut lists: Vec<_> = drafts.iter().map(|draft| finish::rule_list(&data, draft)).collect();
    let invented = invent::invent(&mut lists);
    Theory { lists, invented, bits, bits_by_rule, why_empty }
}

/// The mean description length of some lists, each cut to at most so many `rules`.
fn mean(lists: &[Vec<Bits>], rules: usize) -> Bits {
    let cut = lists.iter().map(|list| list[rules.min(list.len() - 1)]);
    let mean = |part: fn(Bits) -> f64| cut.clone().map(part).sum::<f64>() / lists.len() as f64;
    Bits { theory: mean(|it| it.theory), errors: mean(|it| it.errors), ..lists[0][0] }
}

/// A draft for each member of the committee, if there is reason to have any rules.
fn drafts(
    data: &Data,
    menu: &Menu,
    rows: &[Row],
    settings: &Settings,
    control: &Control,
) -> Result<Vec<Draft>, WhyEmpty> {
    let Settings { seed, committee, max_rules, max_conditions, detail } = *settings;
    let most = Limits {
        rules: max_rules.unwrap_or(usize::MAX),
        conditions: max_conditions.unwrap_or(usize::MAX),
    };
    if data.totals.iter().filter(|&&total| total > 0.0).count() < 2 {
        return Err(WhyEmpty::OneClass);
    } else if menu.features.is_empty() {
        return Err(WhyEmpty::NothingToTest);
    } else if most.rules.min(most.conditions) == 0 {
        return Err(WhyEmpty::NoRoom);
    }

    let (done, each) = (AtomicUsize::new(0), haste::time_per_condition(data, control));
    let member = |index: usize, members: usize| {
        let share = |most: usize| most / members + usize::from(index < most % members);
        let limits = Limits { rules: share(most.rules), conditions: share(most.conditions) };
        let (menu, rng) = (menu.clone(), seeded(seed, 1 + index as u64));
        let lists = members.min(done.load(Ordering::Relaxed) + rayon::current_num_threads());
        let finishing = each * lists as u32;
        Member { data, menu, limits, detail, members, rng, control, finishing }.learn(rows)
    };
    // Lists too short to hold the concept vote worse than one that does, so limits shrink a committee.
    let limited = committee > 1 && max_rules.or(max_conditions).is_some();
    let room = limited.then(|| member(0, 1)).map_or(committee, |alone| {
        let conditions: usize = alone.rules.iter().map(|rule| rule.literals.len()).sum();
        (most.rules / alone.rules.len().max(1)).min(most.conditions / conditions.max(1))
    });
    let members = committee.min(room).max(1);

    control.report(STAGE, 0, members);
    let drafts = spread(0..members, usize::MAX, |index| {
        // A member that starts after the stop would vote with an empty list.
        let draft = (index == 0 || !control.should_stop()).then(|| member(index, members));
        control.report(STAGE, done.fetch_add(1, Ordering::Relaxed) + 1, members);
        draft.filter(|draft| index == 0 || !draft.rules.is_empty() || !control.should_stop())
    });
    let drafts: Vec<Draft> = drafts.into_iter().flatten().collect();

    let has_rules = drafts.iter().any(|draft| !draft.rules.is_empty());
    if !has_rules && control.should_stop() {
        Err(WhyEmpty::Stopped)
    } else if !data
        .cautious_views()
        .iter()
        .any(|view| code::beats_chance(view, menu, rows, &drafts, detail))
    {
        Err(WhyEmpty::NoBetterThanChance)
    } else if has_rules {
        Ok(drafts)
    } else {
        Err(WhyEmpty::MajorityWins)
    }
}
