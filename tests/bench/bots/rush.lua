-- A sparring partner: few villagers, early spearmen, and attacks without pause.

think = require("brain.brain").new({
    opening = { name = "rush", favours = "infantry", barracks_at = 8, guard = 40, haste = 1 },
    reaction = 1,
    routine = 3,
    orders_per_minute = 200,
    workers = 18,
    worker_pause = 0,
    centres = 1,
    producers = 3,
    age_workers = { 18, 18 },
    age_not_before = { 20 * 60, math.huge },
    research_pause = 600,
    army_limit = math.huge,
    first_attack = 0,
    attack_pause = 5,
    wave = 5,
    wave_growth = 2,
    courage = 0,
    raids = true,
})
