-- Which soldiers to train, and the buildings for it.

local Census = require("brain.census")
local Construction = require("economy.construction")
local Growth = require("economy.growth")
local Lists = require("brain.lists")
local Raids = require("war.raids")

local Recruiting = {}

local FAVOUR = 0.7
local INSISTENCE = 5
--- A kind that fares worse than this against the enemy is not favoured.
local SOUND_EDGE = 0.9
--- For quick kinds, until there are enough for a raid.
local RAIDERS_FAVOUR = 1.3
--- How strongly a kind loses its appeal as it fills the army.
local VARIETY = 1
local GOOD_ENOUGH = 0.78
local TOLERABLE = 0.62
local NOT_YET_BUILT = 0.92
local WORKERS_PER_PRODUCER = 8
local SOLDIERS_PER_ENGINE = 8
local MOST_ENGINES = 6
local SOLDIERS_PER_HEALER = 18
local SOLDIERS_PER_WORKER = 0.33
local OPENING_SECONDS = 17 * 60
local SLACK = 200
local RICHES = 3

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
    local kinds, counts = turn.kinds.soldiers, turn.town.count
    for index = 1, #kinds do
        count = count + counts[kinds[index].id]
    end
    return count
end

---@param turn Turn
---@return boolean
local function is_outmatched(turn)
    return turn.kinds:strength(turn.intel.known) > turn.kinds:strength(turn.town.army) + SLACK
end

--- How many of its soldiers fight as `kind` does: hand to hand, or from afar.
---@param turn Turn
---@param kind UnitKind
---@return integer
local function count_in_role(turn, kind)
    local count = 0
    for _, other in ipairs(turn.kinds.soldiers) do
        count = count + ((other.range > 1) == (kind.range > 1) and turn.town.count[other.id] or 0)
    end
    return count
end

--- The worth of the enemy's soldiers by kind: those it has met, and one of each that there may be.
---@param turn Turn
---@return table<string, number>
local function expected_foes(turn)
    local foes = {}
    for _, kind in ipairs(turn.kinds.soldiers) do
        local usual = kind.age <= turn.view.age and kind.splash == 0
        foes[kind.id] = usual and turn.kinds.worth[kind.id] or nil
    end
    for id, worth in pairs(turn.level.counters and turn.intel.habits or {}) do
        if not turn.view.rules.units[id].only_attacks then
            foes[id] = (foes[id] or 0) + worth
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
    if turn.now - ranked_at < 9 then
        return ranking
    end
    local foes, soldiers, choices = {}, count_soldiers(turn), {}
    for id, worth in pairs(expected_foes(turn)) do
        foes[#foes + 1] = { kind = turn.view.rules.units[id], worth = worth }
    end
    local raiders_wanted = Raids.short_of_riders(turn)
    local insisting = turn.opening.insists and turn.view.age == 1 and not is_outmatched(turn)
    local favour = insisting and INSISTENCE or 1 + FAVOUR / (1 + soldiers / 10)
    for _, kind in ipairs(turn.kinds.soldiers) do
        if within_reach(turn, kind) then
            local sum, weight = 0, 1
            for _, foe in ipairs(foes) do
                sum = sum + foe.worth * math.log(turn.kinds:edge(kind, foe.kind))
                weight = weight + foe.worth
            end
            local alike = turn.town.count[kind.id] * (kind.splash > 0.6 and 8 or 1)
            local share = (alike + count_in_role(turn, kind)) / 2 / (soldiers + 4)
            local edge = math.exp(sum / weight)
            local sound = insisting or edge >= SOUND_EDGE
            local appeal = edge / (1 + VARIETY * share)
                * (sound and kind.classes[turn.opening.favours] and favour or 1)
                * (sound and raiders_wanted and Raids.is_quick(kind) and RAIDERS_FAVOUR or 1)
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
    local places = room(turn)
    local choices = places > 0 and rank(turn) or {}
    for _, choice in ipairs(choices) do
        local good = choice.appeal >= choices[1].appeal * GOOD_ENOUGH
        local tolerable = choice.appeal >= choices[1].appeal * TOLERABLE
            and turn.purse:covers(choice.kind.cost, pressed and 1 or 5)
        local last_resort = turn.purse:covers(choice.kind.cost, 15)
        while places > 0 and (good or tolerable or last_resort) and train(turn, choice.kind) do
            places = places - 1
        end
    end
end

--- A building for the kind that it wants most, and more while it could keep them busy.
---@param turn Turn
local function add_producer(turn)
    local best, town = room(turn) > 0 and rank(turn)[1], turn.town
    local producers, unfinished = 0, 0
    for id in pairs(turn.kinds.barracks) do
        producers = producers + town.count[id]
        unfinished = unfinished + town.count[id] - #town.finished[id]
    end
    if not best or unfinished > producers // 4 then
        return
    end
    local most = math.min(turn.level.producers, town.worker_count // WORKERS_PER_PRODUCER + 2)
    local wanted = Lists.cheapest(rank(turn), function(choice)
        local id, has = choice.kind.made_at, town.count[choice.kind.made_at]
        local needed = has == 0 and choice == best and producers <= most
        local useful = producers < most and choice.appeal >= best.appeal * GOOD_ENOUGH
            and turn.purse:covers(choice.kind.cost, RICHES) and not Census.free_building(town, id)
        return (needed or useful) and id ~= (turn.kinds.fort or {}).id
            and -choice.appeal / (1 + has / 4)
    end)
    if wanted then
        Construction.build(turn, turn.view.rules.buildings[wanted.kind.made_at])
    end
end

--- The soldiers that come before ages and research: a guard, and a match for what it has seen.
---@param turn Turn
function Recruiting.meet_the_need(turn)
    local town, outmatched = turn.town, is_outmatched(turn)
    local begun = town.worker_count >= math.min(turn.opening.barracks_at,
        Growth.worker_goal(turn) * 0.8)
    local levy = turn.now < OPENING_SECONDS and turn.opening.levy or SOLDIERS_PER_WORKER
    local guard = turn.view.age == 1 and turn.opening.guard or town.worker_count * levy
    if outmatched or begun and count_soldiers(turn) < guard then
        fill_queues(turn, outmatched)
        add_producer(turn)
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
    local wanted = soldiers // math.max(per_engine, 1) + (turn.intel.walled and 1 or 0)
    if best and engines < math.min(wanted, MOST_ENGINES, soldiers // 2) then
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
    local begun = turn.view.age > 1 or turn.town.worker_count >= Growth.worker_goal(turn) - 2
        or turn.town.worker_count >= turn.level.age_workers[1] + 4
    if begun or turn.purse.left.food > 600 or #turn.town.centres == 0 then
        fill_queues(turn, false)
        add_producer(turn)
    end
end

return Recruiting
