-- Ages and technologies.

local Census = require("brain.census")
local Construction = require("economy.construction")
local Growth = require("economy.growth")
local Lists = require("brain.lists")
local Pace = require("brain.pace")
local Purse = require("brain.purse")

local Research = {}

--- A technology for workers is worth its price with one worker for each so much of it.
local PRICE_PER_WORKER = 11
local LEAST_WORKERS = 13
--- One for soldiers, when those that it helps have cost this many times as much.
local ARMY_TO_PRICE = 3
--- Anything is worth having with this many times its price to spare.
local RICHES = 5
local SECONDS_PER_AGE = 12 * 60
local TOWN_TILES = 30

local next_research = 0
---@type Technology[], Catalogue?
local listed, listed_from = {}, nil
local listing_due = Pace.every(30)

---@param turn Turn
---@param technology Technology
---@return boolean
local function on_offer(turn, technology)
    local can, lack = turn.view.can(technology.id)
    return can or lack == "resources"
end

--- What can be researched now but for its price, the cheapest first.
---@param turn Turn
---@return Technology[]
local function offers(turn)
    if listed_from ~= turn.kinds or listing_due(turn.now) then
        listed_from = turn.kinds
        listed = Lists.filter(turn.kinds.technologies, function(technology)
            return not technology.reaches_age and on_offer(turn, technology)
        end)
    end
    return listed
end

--- Researches or saves for the cheapest technology that is `worthwhile` and has somewhere to go.
---@param turn Turn
---@param worthwhile fun(technology: Technology): any
local function pursue(turn, worthwhile)
    if turn.now < next_research then
        return
    end
    for _, technology in ipairs(offers(turn)) do
        if worthwhile(technology) and on_offer(turn, technology) then
            local building = Census.free_building(turn.town, technology.made_at)
            local makers = turn.town.finished[technology.made_at]
            building = building or Lists.first(makers, function(maker)
                return #maker.queue == 1 and turn.view.rules.units[maker.queue[1]]
            end)
            if building then
                if turn.purse:buy(technology, building, turn.orders.research) then
                    next_research = turn.now + turn.level.research_pause
                end
                return
            elseif turn.town.count[technology.made_at] == 0
                and turn.view.rules.buildings[technology.made_at] ~= turn.kinds.fort then
                return Construction.ensure(turn, technology.made_at)
            end
        end
    end
end

---@param turn Turn
function Research.improve_economy(turn)
    local worker, workers = turn.kinds.worker, turn.town.worker_count
    if not worker or workers < LEAST_WORKERS then
        return
    end
    pursue(turn, function(technology)
        local stats = technology.stats
        -- Research in a town centre costs workers too.
        local delay = technology.made_at == worker.made_at and 130 or 0
        return technology.improves[worker.id] and (stats.gather or stats.carry)
            and workers * PRICE_PER_WORKER >= Purse.total(technology.cost) + delay
            and turn.town.count[technology.made_at] > 0
    end)
end

---@param turn Turn
function Research.improve_army(turn)
    local count, invested = turn.town.count, {}
    for _, kinds in ipairs({ turn.kinds.soldiers, turn.kinds.engines }) do
        for _, kind in ipairs(kinds) do
            if count[kind.id] > 0 then
                invested[#invested + 1] = { kind.id, count[kind.id] * Purse.total(kind.cost) }
            end
        end
    end
    pursue(turn, function(technology)
        local helped, stats = 0, technology.stats
        for index = 1, #invested do
            local entry = invested[index]
            helped = technology.improves[entry[1]] and helped + entry[2] or helped
        end
        local weight = (stats.attack or stats.armour or stats.hit_points) and 1 or 0.4
        return helped > 0 and (helped * weight >= Purse.total(technology.cost) * ARMY_TO_PRICE
            or turn.purse:covers(technology.cost, RICHES))
    end)
end

--- Puts up the cheapest building that would count towards leaving this age.
---@param turn Turn
---@param age integer
local function qualify(turn, age)
    local missing = nil
    for _, kind in ipairs(turn.kinds.buildings) do
        if kind.counts_for_age and kind.age == age then
            if turn.town.count[kind.id] > #turn.town.finished[kind.id] then
                return
            end
            missing = missing or turn.town.count[kind.id] == 0 and kind.id or nil
        end
    end
    Construction.ensure(turn, missing)
end

--- Whether the next age has waited so long that, in a quiet town, it comes before more soldiers.
---@param turn Turn
---@return boolean
function Research.is_overdue(turn)
    return turn.now > turn.view.age * SECONDS_PER_AGE
        and #Lists.within(turn.intel.lurking, turn.town.home, TOWN_TILES) < 2
end

---@param turn Turn
function Research.advance(turn)
    local view, level = turn.view, turn.level
    local workers = math.min(level.age_workers[view.age] or math.huge, Growth.worker_goal(turn) - 2)
    local step = turn.kinds.next_age
    if not step then
        return
    end
    local rich = turn.purse:covers(step.cost, 2)
    if turn.town.worker_count < workers and not rich
        or turn.now < (level.age_not_before[view.age] or 0) then
        return
    end
    local _, lack = view.can(step.id)
    local building = Lists.cheapest(turn.town.finished[step.made_at], function(building)
        return #building.queue
    end)
    if lack == "age_buildings" then
        qualify(turn, step.age)
    elseif building and on_offer(turn, step) then
        turn.purse:buy(step, building, turn.orders.research)
    end
end

return Research
