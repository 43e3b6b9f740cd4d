-- For a first match: slow, small, and no attack before the twelfth minute.

think = require("brain.brain").new({
    reaction = 3,
    routine = 6,
    orders_per_minute = 40,
    workers = 21,
    worker_pause = 15,
    centres = 1,
    producers = 2,
    age_workers = { 19, 21 },
    age_not_before = { 17 * 60, 36 * 60 },
    research_pause = 150,
    army_limit = 11,
    first_attack = 12 * 60,
    attack_pause = 180,
    wave = 4,
    wave_growth = 1,
    small_waves = true,
    courage = 0,
})
