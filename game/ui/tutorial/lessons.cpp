#include "game/ui/tutorial/lessons.hpp"

#include <algorithm>
#include <array>

#include "game/base/text/text.hpp"

namespace cohort::game::tutorial {
namespace {

using engine::Resource;

// Places in assets/scenarios/tutorial.toml.
constexpr engine::Vec kFord = engine::centre_of(engine::Tile{24, 21});
constexpr engine::Vec kCamp = engine::centre_of(engine::Tile{35, 10});
constexpr engine::Vec kRaidersHouse = engine::corner_of(engine::Tile{38, 8});

constexpr std::size_t kVillagers = 5;
constexpr std::size_t kSpearmen = 5;

bool any_unit(const LessonContext& context, const auto& test) {
    return std::ranges::any_of(context.view.units, test);
}

bool anyone_near(const LessonContext& context, engine::Vec place) {
    return any_unit(context, [&](const engine::UnitView& unit) {
        return unit.owner == context.view.seat &&
               within(unit.position, place, engine::Fixed::from_int(4));
    });
}

/// Whether any of `some` is under orders that take it to about that place.
bool bound_for(const LessonContext& context, const Selection& some, engine::Vec place) {
    return any_unit(context, [&](const engine::UnitView& unit) {
        return some.contains(unit.id) && unit.order.type != engine::OrderType::Idle &&
               within(unit.order.point, place, engine::Fixed::from_int(4));
    });
}

/// Spearmen, and a new band if the last has fallen.
NextStep select_army(const LessonContext& context) {
    return context.units("spearman").empty() ? train(context, "spearman", kSpearmen, true)
                                             : select_units(context, "spearman", 2);
}

bool army_fights(const LessonContext& context) {
    const Selection army = context.units("spearman");
    return any_unit(context, [&](const engine::UnitView& unit) {
        return army.contains(unit.id) && unit.activity == engine::Activity::Attacking;
    });
}

NextStep look_around(const LessonContext& context) {
    constexpr float kFarEnoughTiles = 3;
    return context.scrolled_tiles > kFarEnoughTiles ? NextStep{}
                                                    : Step{tr("Move the view a little way.")};
}

NextStep pick_villagers(const LessonContext& context) {
    return context.units("villager").empty() ? train(context, "villager", 1, true)
                                             : select_units(context, "villager", 2);
}

NextStep scout_the_ford(const LessonContext& context) {
    if (anyone_near(context, kFord) || context.view.land.explored(tile_of(kCamp))) {
        return std::nullopt;
    }
    const char* rider = context.units("scout").empty() ? "villager" : "scout";
    if (NextStep step = train(context, rider, 1, true)) {
        return step;
    }
    if (bound_for(context, context.units(rider), kFord)) {
        return Step{tr("Watch the fog lift."), kFord};
    }
    return select_units(context, rider, 1)
        .value_or(Step{tr("Right-click where the arrow points."), kFord});
}

NextStep set_rally_point(const LessonContext& context) {
    if (NextStep step = build(context, "barracks", true)) {
        return step;
    }
    const engine::BuildingView& barracks = *context.building("barracks");
    if (barracks.production.rally) {
        return std::nullopt;
    }
    return context.commander.selection().contains(barracks.id)
               ? Step{tr("Right-click on open ground nearby.")}
               : Step{tr("Click your barracks."), centre_of(barracks.area)};
}

NextStep advance_age(const LessonContext& context) {
    if (context.view.check(context.view.rules->technologies.find("age_2")) ==
        engine::Refusal::NeedsAgeBuildings) {
        for (const char* kind : {"lumber_camp", "barracks"}) {
            if (NextStep step = build(context, kind, true)) {
                return step;
            }
        }
    }
    return research(context, "age_2");
}

NextStep form_group(const LessonContext& context) {
    const Selection army = context.units("spearman");
    for (int group = 0; group < kGroups; ++group) {
        if (without(army, context.commander.group(group)).size() < army.size()) {
            return std::nullopt;
        }
    }
    if (NextStep step = train(context, "spearman", kSpearmen, true)) {
        return step;
    }
    return select_units(context, "spearman", kSpearmen / 2 + 1)
        .value_or(
            Step{tr("Hold {} and press {}.", key_cap("Ctrl"), context.key(KeyAction::Group))});
}

NextStep beat_the_guards(const LessonContext& context) {
    const auto guard = std::ranges::find_if(context.view.units, [&](const engine::UnitView& unit) {
        return context.view.is_enemy(unit.owner);
    });
    const bool in_sight = guard != context.view.units.end();
    if (!in_sight && (anyone_near(context, kCamp) || context.view.me.tally.buildings_razed > 0)) {
        return std::nullopt;
    }
    const engine::Vec target = in_sight ? guard->position : kCamp;
    if (army_fights(context)) {
        return Step{tr("Defeat the riders.")};
    }
    if (const Selection army = context.units("spearman");
        bound_for(context, army, kCamp) || bound_for(context, army, target)) {
        return Step{tr("Follow your spearmen to the camp."), whereabouts(context.view, army)};
    }
    return select_army(context).value_or(
        aim_order(context, engine::CommandType::AttackMove, target));
}

NextStep raze_the_house(const LessonContext& context) {
    const engine::BuildingView* house = context.view.building_at(tile_of(kRaidersHouse));
    const bool stands = house != nullptr && context.view.is_enemy(house->owner);
    if (!stands && context.view.land.explored(tile_of(kRaidersHouse))) {
        return std::nullopt;
    }
    if (stands && any_unit(context, [&](const engine::UnitView& unit) {
            return unit.order.target.building == house->id;
        })) {
        return Step{tr("Bring it down: {}% still stands.", house->hp * 100 / house->max_hp)};
    }
    return select_army(context).value_or(
        Step{tr("Right-click the raiders' house."), kRaidersHouse});
}

constexpr auto kLessons = std::to_array<Lesson>({
    {tr_noop("Look around"),
     [](const LessonContext& context) {
         return tr("Welcome! This is your village. To move the view, press {} {} {} {}, drag with "
                   "the middle button, or click on the small map. {} and {} zoom.",
                   context.key(KeyAction::ScrollLeft), context.key(KeyAction::ScrollRight),
                   context.key(KeyAction::ScrollUp), context.key(KeyAction::ScrollDown),
                   context.key(KeyAction::ZoomIn), context.key(KeyAction::ZoomOut));
     },
     look_around},
    {tr_noop("Your town centre"),
     [](const LessonContext& context) {
         return tr("Everything starts from the town centre. Wherever you are looking, {} brings "
                   "you back to it.",
                   context.key(KeyAction::Home));
     },
     select_home},
    {tr_noop("Train villagers"),
     [](const LessonContext&) -> std::string {
         return tr("Villagers gather and build, so you can hardly have too many. The buttons at "
                   "the bottom left are laid out like the keys that press them.");
     },
     [](const LessonContext& context) { return train(context, "villager", kVillagers, false); }},
    {tr_noop("Select a crowd"),
     [](const LessonContext&) {
         return tr("A left click selects one unit, and a dragged box selects many. Hold {} to "
                   "add to those you have.",
                   key_cap("Shift"));
     },
     pick_villagers},
    {tr_noop("Gather food"),
     [](const LessonContext&) -> std::string {
         return tr("A right click gives whatever order suits the spot. Put two villagers on the "
                   "berries: they carry the food home, and your stock at the top grows.");
     },
     [](const LessonContext& context) { return gather(context, Resource::Food, 2); }},
    {tr_noop("Cut wood"),
     [](const LessonContext& context) {
         return tr("Buildings take wood. The top bar counts villagers with nothing to do, and {} "
                   "finds the next of them. Send one to the forest.",
                   context.key(KeyAction::IdleVillager));
     },
     [](const LessonContext& context) { return gather(context, Resource::Wood, 1); }},
    {tr_noop("Build a house"),
     [](const LessonContext&) -> std::string {
         return tr("Every unit needs a roof. When the population at the top reaches its limit, "
                   "training stops until you build a house.");
     },
     [](const LessonContext& context) { return build(context, "house", true); }},
    {tr_noop("Shorten the walk"),
     [](const LessonContext&) -> std::string {
         return tr("A lumber camp beside the trees saves woodcutters the walk home. Mills do the "
                   "same for food, and mining camps for gold and stone.");
     },
     [](const LessonContext& context) {
         return build(context, "lumber_camp", true, context.nearest(Resource::Wood));
     }},
    {tr_noop("Build a barracks"),
     [](const LessonContext&) -> std::string {
         return tr("Raiders have been seen beyond the river, so you will need soldiers. Several "
                   "villagers build faster than one.");
     },
     [](const LessonContext& context) { return build(context, "barracks", false); }},
    {tr_noop("Explore"),
     [](const LessonContext&) -> std::string {
         return tr("While they build, find a way over the river. You see only what your own "
                   "people see, and your scout is the fastest of them.");
     },
     scout_the_ford},
    {tr_noop("Train spearmen"),
     [](const LessonContext&) {
         return tr("The raiders ride horses, and spearmen beat cavalry. Rest the pointer on a "
                   "button to read what beats what. With {} held, one press orders five.",
                   key_cap("Shift"));
     },
     [](const LessonContext& context) { return train(context, "spearman", kSpearmen, false); }},
    {tr_noop("Set a rally point"),
     [](const LessonContext&) -> std::string {
         return tr("New units walk to their building's flag. A town centre's flag on berries or "
                   "trees sets new villagers straight to work.");
     },
     set_rally_point},
    {tr_noop("Mine gold"),
     [](const LessonContext&) -> std::string {
         return tr("Gold pays for the best troops, for research and for the next age. Put two "
                   "villagers on it while the spearmen train.");
     },
     [](const LessonContext& context) { return gather(context, Resource::Gold, 2); }},
    {tr_noop("Advance the age"),
     [](const LessonContext& context) {
         return tr("Each age opens stronger units and buildings. It is researched at the town "
                   "centre, and goes on while you fight. {} shows all that lies ahead.",
                   context.key(KeyAction::TechTree));
     },
     advance_age},
    {tr_noop("Form a group"),
     [](const LessonContext& context) {
         return tr("Give your spearmen a number. From then on {} selects them, and pressing it "
                   "twice takes the view to them.",
                   context.key(KeyAction::Group));
     },
     form_group},
    {tr_noop("Attack"),
     [](const LessonContext& context) {
         return tr("On an attack-move, soldiers fight whatever they meet on the way. Send yours "
                   "to the raiders' camp. When the horn sounds, {} shows you the fight.",
                   context.key(KeyAction::LastAlert));
     },
     beat_the_guards},
    {tr_noop("Raze the camp"),
     [](const LessonContext&) -> std::string {
         return tr("Matches are won by razing the enemy's buildings. Spears will do for one "
                   "house; against a real town, bring rams.");
     },
     raze_the_house},
});

} // namespace

std::span<const Lesson> lessons() {
    return kLessons;
}

std::string farewell(const LessonContext& context) {
    return tr("The valley is yours, and you are ready for a match against an easy bot. Keep "
              "training villagers, and build houses ahead of need. {} pauses while you give "
              "orders, and {} opens the menu.",
              context.key(KeyAction::Pause), context.key(KeyAction::Menu));
}

} // namespace cohort::game::tutorial
