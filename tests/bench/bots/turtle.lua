-- A sparring partner: it rings its town with walls and towers, and never comes out.

think = require("brain.brain").new({
    opening = {
        name = "turtle", favours = "ranged", barracks_at = 17, guard = 3, haste = 1, digs_in = true,
    },
    reaction = 2,
    routine = 4,
    orders_per_minute = 100,
    workers = 36,
    worker_pause = 0,
    centres = 1,
    producers = 4,
    age_workers = { 21, 34 },
    age_not_before = { 0, 20 * 60 },
    research_pause = 40,
    army_limit = 30,
    first_attack = math.huge,
    attack_pause = 0,
    wave = 1,
    wave_growth = 0,
    courage = 0,
    counters = true,
    trades = true,
    fortifies = true,
    walls = 100,
    towers = 8,
})
