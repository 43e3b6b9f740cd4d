-- A fair match for a casual player.

think = require("brain.brain").new({
    reaction = 2,
    orders_per_minute = 80,
    workers = 38,
    worker_pause = 6,
    centres = 1,
    producers = 5,
    age_workers = { 21, 36 },
    age_not_before = { 0, 22 * 60 },
    research_pause = 40,
    army_limit = 42,
    first_attack = 9 * 60,
    attack_pause = 45,
    wave = 14,
    wave_growth = 5,
    courage = 1.1,
    retreats_at = 1.8,
    counters = true,
    trades = true,
    fortifies = true,
})
