-- For a first match: slow, small, and no attack before the twelfth minute.

think = require("brain.brain").new({
    reaction = 3,
    orders_per_minute = 40,
    workers = 26,
    worker_pause = 14,
    centres = 1,
    producers = 2,
    age_workers = { 22, 26 },
    age_not_before = { 15 * 60, 32 * 60 },
    research_pause = 150,
    army_limit = 14,
    first_attack = 12 * 60,
    attack_pause = 150,
    wave = 5,
    wave_growth = 1,
    small_waves = true,
    courage = 0,
})
