-- Which soldiers to train, and the buildings for it.

local Census = require("brain.census")
local Construction = require("economy.construction")
local Growth = require("economy.growth")
local Lists = require("brain.lists")

local Recruiting = {}

--- What is assumed of each kind that the enemy could have, as if so much of it had been seen.
local ASSUMED_WORTH = 60
local FAVOUR = 1.25
--- How strongly a kind loses its appeal as it fills the army.
local VARIETY = 0.7
local GOOD_ENOUGH = 0.78
local NOT_YET_BUILT = 0.85
local WORKERS_PER_PRODUCER = 8
local SOLDIERS_PER_ENGINE = 9
local MOST_ENGINES = 6
local SOLDIERS_PER_HEALER = 18
local SOLDIERS_PER_WORKER = 0.25

---@class Choice
---@field kind UnitKind
---@field appeal number

---@type Choice[]
local ranking = {}
local ranked_at = -math.huge

---@param turn Turn
---@return integer
local function count_soldiers(turn)
    local count = 0
    for _, kind in ipairs(turn.kinds.soldiers) do
        count = count + turn.town.count[kind.id]
    end
    return count
end

--- The worth of the enemy's army by kind, as far as the bot heeds it.
---@param turn Turn
---@return table<string, number>
local function expected_foes(turn)
    local foes = {}
    for _, kind in ipairs(turn.kinds.soldiers) do
        local usual = kind.age <= turn.view.age and kind.splash == 0
        foes[kind.id] = usual and ASSUMED_WORTH or nil
    end
    for _, unit in ipairs(turn.level.counters and turn.intel.known or {}) do
        if not turn.view.rules.units[unit.kind].only_attacks then
            foes[unit.kind] = (foes[unit.kind] or 0) + turn.kinds.worth[unit.kind]
        end
    end
    return foes
end

---@param turn Turn
---@param kind UnitKind
---@return boolean
local function within_reach(turn, kind)
    local _, lack = turn.view.can(kind.id)
    local fort = turn.kinds.fort
    return (not lack or lack == "resources")
        and (not fort or kind.made_at ~= fort.id or #turn.town.finished[fort.id] > 0)
end

--- The kinds that it could train, the most wanted first.
---@param turn Turn
---@return Choice[]
local function rank(turn)
    if turn.now - ranked_at < 5 then
        return ranking
    end
    local foes, soldiers, choices = expected_foes(turn), count_soldiers(turn), {}
    for _, kind in ipairs(turn.kinds.soldiers) do
        if within_reach(turn, kind) then
            local sum, weight = 0, 1
            for id, worth in pairs(foes) do
                sum = sum + worth * math.log(turn.kinds:edge(kind, turn.view.rules.units[id]))
                weight = weight + worth
            end
            local share = turn.town.count[kind.id] / (soldiers + 4) * (kind.splash > 0.6 and 8 or 1)
            local appeal = math.exp(sum / weight) / (1 + VARIETY * share)
                * (kind.classes[turn.opening.favours] and FAVOUR or 1)
                * (turn.town.count[kind.made_at] == 0 and NOT_YET_BUILT or 1)
            choices[#choices + 1] = { kind = kind, appeal = appeal }
        end
    end
    ranking = Lists.cheapest_few(choices, #choices, function(choice) return -choice.appeal end)
    ranked_at = turn.now
    return ranking
end

---@param turn Turn
---@param kind UnitKind
---@return boolean
local function train(turn, kind)
    local building = Census.free_building(turn.town, kind.made_at)
    if not building or not turn.purse:buy(kind, building, turn.orders.train) then
        return false
    end
    turn.town.count[kind.id] = turn.town.count[kind.id] + 1
    return true
end

--- Places in the population that are not kept for workers or engines.
---@param turn Turn
---@return number
local function room(turn)
    local view, engines = turn.view, 0
    for _, kind in ipairs(turn.kinds.engines) do
        engines = engines + turn.town.count[kind.id]
    end
    local kept = math.max(Growth.worker_goal(turn), turn.town.worker_count)
        + math.max(engines, math.min(MOST_ENGINES, view.unit_limit // 15))
    local most = math.min(turn.level.army_limit, view.unit_limit - kept)
    return math.min(most - count_soldiers(turn), view.housing - view.population)
end

--- Keeps its buildings busy with good kinds, and with any kind if it is `pressed` or rich.
---@param turn Turn
---@param pressed boolean
local function fill_queues(turn, pressed)
    local choices, places = rank(turn), room(turn)
    for _, choice in ipairs(choices) do
        local good = choice.appeal >= choices[1].appeal * GOOD_ENOUGH
        local tolerable = pressed and choice.appeal > 0.7 and turn.purse:covers(choice.kind.cost)
        while places > 0 and (good or tolerable or turn.purse:covers(choice.kind.cost, 12))
            and train(turn, choice.kind) do
            places = places - 1
        end
    end
end

---@param turn Turn
---@param rich boolean Whether it could keep one more busy.
local function add_producer(turn, rich)
    local best, town = rank(turn)[1], turn.town
    local producers, unfinished = 0, 0
    for id in pairs(turn.kinds.barracks) do
        producers = producers + town.count[id]
        unfinished = unfinished + town.count[id] - #town.finished[id]
    end
    if not best or unfinished > (rich and 1 or 0) or room(turn) <= 0 then
        return
    end
    local kind = turn.view.rules.buildings[best.kind.made_at]
    local most = math.min(turn.level.producers, town.worker_count // WORKERS_PER_PRODUCER + 2)
    if town.count[kind.id] == 0 and producers <= most
        or rich and producers < most and kind ~= turn.kinds.fort
            and not Census.free_building(town, kind.id) then
        Construction.build(turn, kind)
    end
end

--- The soldiers that come before ages and research: a guard, and a match for what it has seen.
---@param turn Turn
function Recruiting.meet_the_need(turn)
    local town, kinds = turn.town, turn.kinds
    local outmatched = kinds:strength(turn.intel.known) > kinds:strength(town.army) + 150
    local begun = town.worker_count >= math.min(turn.opening.barracks_at,
        Growth.worker_goal(turn) * 0.8)
    local guard = turn.view.age == 1 and turn.opening.guard
        or town.worker_count * SOLDIERS_PER_WORKER
    if outmatched or begun and count_soldiers(turn) < guard then
        fill_queues(turn, outmatched)
        add_producer(turn, false)
    end
end

--- Engines, without which no town falls, and a healer or two.
---@param turn Turn
function Recruiting.build_engines(turn)
    local view, town, soldiers = turn.view, turn.town, count_soldiers(turn)
    local best, engines = nil, 0
    for _, kind in ipairs(turn.kinds.engines) do
        engines = engines + town.count[kind.id]
        local better = not best or town.count[kind.id] < town.count[best.id]
        best = better and within_reach(turn, kind) and kind or best
    end
    if view.population >= view.housing then
        return
    end
    local per_engine = math.min(SOLDIERS_PER_ENGINE, view.unit_limit // 6)
    if best and engines < math.min(soldiers // math.max(per_engine, 1), MOST_ENGINES) then
        Construction.ensure(turn, best.made_at)
        train(turn, best)
    end
    local healer = turn.kinds.healer
    if healer and town.count[healer.id] < soldiers // SOLDIERS_PER_HEALER
        and within_reach(turn, healer) then
        train(turn, healer)
    end
end

---@param turn Turn
function Recruiting.spend_the_rest(turn)
    local best = rank(turn)[1]
    local rich = best ~= nil and turn.purse:covers(best.kind.cost, 4)
    local begun = turn.town.worker_count >= math.min(turn.level.age_workers[1],
        Growth.worker_goal(turn) - 2)
    if begun or turn.purse.left.food > 600 or #turn.town.centres == 0 then
        fill_queues(turn, false)
        add_producer(turn, rich)
    end
end

return Recruiting
