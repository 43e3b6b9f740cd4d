#include "engine/movement/steering.hpp"

#include "engine/movement/barred_directions.hpp"
#include "engine/movement/blocked_tiles.hpp"
#include "engine/movement/neighbours.hpp"

#include <optional>

namespace cohort::engine {
namespace {

/// How far beyond its own edge a walker looks. A step of the fastest unit fits in it.
constexpr Fixed kLookAhead = Fixed::from_ratio(9, 20);
/// Overlaps smaller than this are let be, or a crowd would never come to rest.
constexpr Fixed kEasyOverlap = Fixed::from_ratio(1, 16);
/// A walker stops this far short of those who got to its goal first.
constexpr Fixed kBreathingRoom = Fixed::from_ratio(1, 8);
/// A walker that has sunk this far into the back of another stands still.
constexpr Fixed kStoppingOverlap = Fixed::from_ratio(3, 25);
/// The widest swerve round friends; past it, a walker presses on between them.
constexpr std::int32_t kWidestSwerve = kFullTurn / 6;
/// Past these turns, a way round obstacles leads back the way it came: along a wall, and in the
/// open.
constexpr std::int32_t kWidestDetourByWall = kFullTurn * 3 / 8;
constexpr std::int32_t kWidestDetour = kFullTurn * 5 / 8;
constexpr std::int32_t kFrontArc = kFullTurn / 7;
/// A body keeps its facing until its course is this far past the next one's border.
constexpr std::int32_t kFacingSlack = 6;
/// An attacker with this many in front, whom it overlaps or who wait within the gap, waits too.
constexpr std::int32_t kCrush = 2;
constexpr Fixed kQueueGap = Fixed::from_ratio(3, 10);
constexpr std::uint8_t kSteeringsInCrush = 6;
/// After this many steerings a body rests even where there is no room.
constexpr std::uint8_t kMostYields = 50;

/// What the neighbours add up to.
struct Survey {
    BarredDirections hard; ///< Never crossed.
    BarredDirections soft; ///< Avoided where that is easy.
    Shove shove;
    Fixed pressed;            ///< Its deepest overlap with somebody whom it follows.
    std::int32_t fellows = 0; ///< Friends who are on their way too.
    std::int32_t crush = 0;   ///< See `kCrush`.
    bool beside_planted = false;
    bool goal_taken = false;
};

void rouse(const Walker& walker, UnitSlot slot, std::uint8_t yields_so_far) {
    Body& body = walker.motion.bodies[slot];
    if (body.footing == Footing::Resting) {
        body.footing = Footing::Yielding;
        walker.motion.walks[slot].stalls = yields_so_far;
    }
}

/// A quarter turn from `course`, on the side away from something at `bearing`. Two that meet
/// squarely both keep right.
Bearing away_from(Bearing course, Bearing bearing) {
    return turned(course, turn_between(course, bearing) > 0 ? -kQuarterTurn : kQuarterTurn);
}

void note_obstacle(Survey& survey, const Encounter& met, Fixed look) {
    if (-met.overlap() < look) {
        survey.hard.bar_disc(met.at, met.touch);
    }
    if (met.overlap() > kEasyOverlap) {
        survey.shove.add(met.away(), met.overlap());
    }
}

/// Notes a friend who stands, comes the other way or goes at another pace. They part sideways
/// alone, so that neither can hold the other up, however narrow the pass.
void note_passer(Survey& survey, const Encounter& met, const Intent& intent) {
    if (-met.overlap() < intent.aim.length) {
        survey.soft.bar_disc(met.at, met.touch);
    }
    if (met.overlap().raw > 0) {
        survey.shove.add(away_from(intent.aim.bearing, met.at.bearing), met.overlap());
    }
}

/// Notes a friend at work that there is no way round. It only deflects the walker a little.
void note_squeeze(Survey& survey, const Encounter& met, const Intent& intent) {
    const Fixed most = std::min(intent.speed, div_trunc(intent.aim.length, 4));
    if (met.overlap().raw > 0) {
        survey.shove.add(away_from(intent.aim.bearing, met.at.bearing),
                         std::min(met.overlap(), most));
    }
}

/// Whether one of two walkers means to go a good deal faster than the other.
bool overtaking(Fixed a, Fixed b) {
    return abs(a - b) * 5 > std::max(a, b);
}

void note_fellow_walker(Survey& survey, const Walker& walker, const Encounter& met,
                        const Intent& intent) {
    const Bearing theirs = bearing_of_facing(met.other.facing);
    if (met.overlap().raw > 0 && walker.walk.march != kNotPooled &&
        walker.walk.march == walker.motion.walks[met.slot].march &&
        overtaking(intent.speed, walker.motion.walks[met.slot].pace)) {
        // Ranks change places straight through each other: going round a rank takes too long.
        survey.shove.add(away_from(intent.aim.bearing, met.at.bearing), met.overlap());
        return;
    }
    if (met.other.footing != Footing::Starting &&
        (angle_between(intent.aim.bearing, theirs) > kQuarterTurn ||
         (met.overlap().raw > 0 && overtaking(intent.speed, walker.motion.walks[met.slot].pace)))) {
        note_passer(survey, met, intent);
        return;
    }
    const bool ahead = angle_between(intent.aim.bearing, met.at.bearing) < kFrontArc;
    const Vec closing = along(intent.aim.bearing, intent.speed) - met.other.velocity;
    if (met.other.footing != Footing::Starting &&
        dot(closing, along(met.at.bearing, intent.speed)) > squared(intent.speed) / 5) {
        survey.soft.bar_disc(met.at, met.touch);
    }
    if (met.overlap().raw > 0) {
        survey.shove.add(met.away(), met.overlap());
        // It is behind by the other's facing too, so two cannot each wait for the other.
        if (ahead && angle_between(theirs, met.at.bearing) < kQuarterTurn) {
            survey.pressed = std::max(survey.pressed, met.overlap());
        }
    }
}

/// Whether `first` has ended the same walk that `second` is on.
bool got_there_first(const Walk& first, const Walk& second) {
    return first.status > WalkStatus::Walking && first.goal.kind == Goal::Kind::Point &&
           first.goal.point == second.goal.point;
}

void note_bystander(Survey& survey, const Walker& walker, const Encounter& met,
                    const Intent& intent) {
    note_passer(survey, met, intent);
    if (angle_between(intent.aim.bearing, met.at.bearing) >= kQuarterTurn) {
        return;
    }
    if (got_there_first(walker.motion.walks[met.slot], walker.walk)) {
        survey.goal_taken |= met.overlap() > -kBreathingRoom;
    } else {
        rouse(walker, met.slot, 0);
    }
}

Survey survey_ahead(const Walker& walker, const Intent& intent) {
    const Goal& goal = walker.walk.goal;
    const Fixed look = std::min(kLookAhead, intent.aim.length);
    Survey survey;
    for (const UnitSlot slot : Neighbours{walker, kLookAhead}) {
        if (goal.kind == Goal::Kind::Unit && goal.unit.slot == slot) {
            continue;
        }
        const Encounter met{walker, slot};
        const bool planted = met.other.footing == Footing::Planted;
        const bool friendly = walker.friends.contains(met.other.owner);
        survey.beside_planted |= planted;
        const bool waiting = met.other.under_way() && !met.other.moving();
        if (met.overlap() > (waiting ? -kQueueGap : kEasyOverlap) &&
            angle_between(intent.aim.bearing, met.at.bearing) < kQuarterTurn) {
            ++survey.crush;
        }
        if (!friendly || (planted && !walker.walk.squeezing)) {
            note_obstacle(survey, met, look);
        } else if (planted) {
            note_squeeze(survey, met, intent);
        } else if (met.other.under_way()) {
            ++survey.fellows;
            note_fellow_walker(survey, walker, met, intent);
        } else {
            note_bystander(survey, walker, met, intent);
        }
        survey.goal_taken |= goal.kind == Goal::Kind::Point && !met.other.under_way() &&
                             met.overlap() > -div_trunc(kLookAhead, 2) &&
                             within(met.other.position, goal.point, div_trunc(met.touch, 2));
    }
    return survey;
}

/// The hand to which the way round is shorter.
std::int8_t nearer_hand(BarredDirections barred, Bearing bearing) {
    return barred.way_round(bearing, 1) <= -barred.way_round(bearing, -1) ? 1 : -1;
}

/// The turn that leads round obstacles. A walker keeps to one hand until it is past them, or it
/// would dither in front of a line. At a dead end it stops, and will try the other hand.
std::optional<std::int32_t> detour(Walk& walk, BarredDirections obstacles, BarredDirections walls,
                                   Bearing bearing) {
    const BarredDirections barred = obstacles | walls;
    if (walk.hand == 0) {
        walk.hand = nearer_hand(barred, bearing);
    }
    const std::int32_t turn = barred.way_round(bearing, walk.hand);
    const bool by_wall = turn != obstacles.way_round(bearing, walk.hand);
    if (turn * walk.hand > (by_wall ? kWidestDetourByWall : kWidestDetour)) {
        walk.hand = static_cast<std::int8_t>(-walk.hand);
        return std::nullopt;
    }
    return turn;
}

void turn_body(Body& body, Bearing bearing) {
    if (angle_between(bearing_of_facing(body.facing), bearing) >
        kBearingsPerFacing / 2 + kFacingSlack) {
        body.facing = facing_of_bearing(bearing);
    }
}

/// Spreads a step over the ticks until the next steering, no faster than the body can go.
void take_step(const Walker& walker, const BlockedTiles& walls, BarredDirections obstacles,
               Vec step) {
    Body& body = walker.body;
    if (walls.any()) {
        const Vec end = walls.slide(body.position, body.position + step);
        walker.walk.bumped |= end != body.position + step;
        step = end - body.position;
        if (!obstacles.clear() && obstacles.bars(polar(step).bearing)) {
            step = {};
        }
    }
    const Fixed length = polar(step).length;
    const Fixed speed = std::min(div_trunc(length, walker.ticks), walker.top_speed);
    body.stride = static_cast<std::uint16_t>(
        div_round(std::int64_t{speed.raw} * Body::kWalkedPerTile, Fixed::kOne));
    body.velocity = body.moving() ? scale_trunc(step, speed.raw, length.raw) : Vec{};
}

/// `step` and `push` together, unless the push would carry the body into an obstacle.
Vec pushed(Vec step, Vec push, BarredDirections hard) {
    return !hard.clear() && hard.bars(polar(step + push).bearing) ? step : step + push;
}

/// Steps out of the line of a friend on the move. False if it is not in that.
bool note_oncomer(Shove& shove, const Encounter& met) {
    const Bearing course = bearing_of_facing(met.other.facing);
    const Fixed clearance = abs(along(turned(met.at.bearing, -course), met.at.length).y);
    const bool coming = angle_between(course, met.at.bearing) > kQuarterTurn;
    if (clearance >= met.touch || (!coming && met.overlap().raw <= 0)) {
        return false;
    }
    shove.add(away_from(course, met.at.bearing), met.touch - clearance);
    return true;
}

/// Has every friend that touches a crowded body give a little, even those who are at ease: they
/// would otherwise stand round it like a wall.
void ask_for_room(const Walker& walker, const Neighbours& neighbours) {
    for (const UnitSlot slot : neighbours) {
        const Body& other = walker.motion.bodies[slot];
        if (walker.friends.contains(other.owner) &&
            within(other.position, walker.body.position, other.radius() + walker.body.radius())) {
            rouse(walker, slot, walker.walk.stalls);
            walker.motion.walks[slot].nudged = other.footing == Footing::Yielding;
        }
    }
}

/// For how many steerings a walker can do without looking around. In a great army nearly everybody
/// is either screened by fellow marchers or waiting behind them.
std::uint8_t heedless_for(const Walker& walker, const Survey& survey, const Intent& intent) {
    constexpr std::int32_t kScreen = 2;
    constexpr std::uint8_t kWhileScreened = 3;
    constexpr std::uint8_t kMostWhileQueuing = 8;
    if (!walker.body.moving()) {
        return std::min(walker.walk.stalls, kMostWhileQueuing);
    }
    const bool screened = survey.fellows >= kScreen && survey.hard.clear() &&
                          !survey.soft.bars(intent.aim.bearing) && survey.crush == 0 &&
                          survey.pressed.raw == 0;
    return screened && walker.walk.march != kNotPooled && intent.aim.length > kOneTile * 2
               ? kWhileScreened
               : 0;
}

/// Whether nobody but friends is on the tiles around a walker, and no ground there is blocked.
bool in_the_clear(const Walker& walker, const BlockedTiles& walls) {
    const TileRect around = TileRect::square(tile_of(walker.body.position), 1).grown(1);
    return !walls.any() && !walker.motion.crowd.any_in(around, SeatSet::all() - walker.friends);
}

} // namespace

Hindrance steer_through_crowd(const Walker& walker, Intent intent) {
    Walk& walk = walker.walk;
    const BlockedTiles walls{walker.ground, walker.body.position};
    if (walk.heedless > 0) {
        --walk.heedless;
        if (!walker.body.moving()) {
            return Hindrance::Friends;
        }
        if (in_the_clear(walker, walls)) {
            turn_body(walker.body, intent.aim.bearing);
            take_step(walker, walls, {},
                      along(intent.aim.bearing,
                            std::min(intent.speed * walker.ticks, intent.aim.length)));
            return Hindrance::None;
        }
    }
    Survey survey = survey_ahead(walker, intent);
    const bool first_step = walker.body.footing == Footing::Starting;
    const Bearing wanted = intent.aim.bearing;
    walk.squeezing = walk.squeezing && survey.beside_planted;

    Hindrance hindrance = Hindrance::None;
    Bearing bearing = wanted;
    Fixed stride = std::min(intent.speed * walker.ticks, intent.aim.length);
    if (survey.hard.bars(wanted)) {
        hindrance = Hindrance::Obstacles;
        const auto turn = detour(walk, survey.hard, walls.barred(walker.body.position), wanted);
        bearing = turned(wanted, turn.value_or(0));
        stride = turn ? stride : Fixed{};
    } else if (survey.soft.bars(wanted)) {
        const BarredDirections barred =
            survey.soft | survey.hard | walls.barred(walker.body.position);
        const std::int8_t hand = nearer_hand(barred, wanted);
        const std::int32_t turn = barred.way_round(wanted, hand);
        if (turn * hand <= kWidestSwerve) {
            bearing = turned(wanted, turn);
        } else {
            hindrance = Hindrance::Friends;
            stride = scale_trunc(stride, 7, 8);
        }
    }
    if (walk.goal.kind == Goal::Kind::Unit && survey.crush >= kCrush && !first_step) {
        // An attacker does not force its way into a crush: the army would become one heap.
        take_step(walker, walls, survey.hard, {});
        walk.heedless = kSteeringsInCrush;
        return Hindrance::Friends;
    }
    if (first_step) {
        survey.shove = {};
    } else if (survey.pressed.raw > 0 && !walk.squeezing) {
        const Fixed room = std::max(kStoppingOverlap - survey.pressed, Fixed{});
        stride = scale_trunc(stride, room.raw, kStoppingOverlap.raw);
        hindrance = std::max(hindrance, Hindrance::Friends);
    }

    turn_body(walker.body, bearing);
    Vec step = pushed(along(bearing, stride), survey.shove.shift(), survey.hard);
    // One that is getting nowhere stands and waits its turn, rather than shuffle on the spot.
    if (hindrance != Hindrance::None && walk.stalls > 2 && within(step, {}, intent.speed * 2) &&
        stride < intent.speed * 2 && stride < intent.aim.length) {
        step = {};
    }
    take_step(walker, walls, survey.hard, step);
    walk.heedless = heedless_for(walker, survey, intent);
    return survey.goal_taken && !first_step ? Hindrance::GoalTaken : hindrance;
}

bool steer_aside(const Walker& walker) {
    Walk& walk = walker.walk;
    ++walk.stalls;
    const Neighbours neighbours{walker, kLookAhead};
    BarredDirections hard;
    Shove shove;
    bool in_the_way = false;
    bool crowded = false;
    for (const UnitSlot slot : neighbours) {
        const Encounter met{walker, slot};
        const bool friendly = walker.friends.contains(met.other.owner);
        if (!friendly || met.other.footing == Footing::Planted) {
            hard.bar_disc(met.at, met.touch);
        }
        if (friendly && met.other.under_way() && met.other.moving() &&
            !got_there_first(walk, walker.motion.walks[slot])) {
            in_the_way |= note_oncomer(shove, met);
        } else if (met.overlap().raw > 0) {
            shove.add(met.away(), scale_trunc(met.overlap(), 3, 2));
            crowded |= met.overlap() > kEasyOverlap;
        }
    }
    walk.stalls = in_the_way ? 0 : walk.stalls;
    const bool needed = (in_the_way || crowded || walk.nudged) && walk.stalls < kMostYields;
    walk.nudged = false;
    if (needed && crowded) {
        ask_for_room(walker, neighbours);
    }
    take_step(walker, BlockedTiles{walker.ground, walker.body.position}, hard,
              needed ? pushed({}, shove.shift(), hard) : Vec{});
    return needed;
}

} // namespace cohort::engine
