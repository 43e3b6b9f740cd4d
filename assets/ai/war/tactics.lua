-- Orders within a battle.

local Lists = require("brain.lists")
local Pace = require("brain.pace")
local Targets = require("war.targets")

local Tactics = {}

local CONTACT_TILES = 12
local AT_THE_WALLS = 9
local ESCORT_TILES = 10
local MOST_VOLLEYS = 2
local LEAST_VOLLEY = 3
--- Ranges are from edge to edge, and points are middles.
local BODY_TILES = 0.5
local LEAST_PREY = 3
local SLOW = 0.85

local assault_due = Pace.every(3)
local focus_due = Pace.every(2)

---@param turn Turn
---@param force Unit[]
---@return boolean
function Tactics.has_engines(turn, force)
    local kinds = turn.view.rules.units
    return Lists.first(force, function(unit) return kinds[unit.kind].only_attacks end) ~= nil
end

--- A group keeps to the pace of its slowest, so the engines get an order of their own.
---@param turn Turn
---@param units Unit[]
---@param to Point
---@param order "move"|"attack_move"
---@return boolean given
function Tactics.march(turn, units, to, order)
    if #units == 0 or turn.pace.spare < 2 then
        return false
    end
    local kinds, slow, quick = turn.view.rules.units, {}, {}
    for _, unit in ipairs(units) do
        local group = kinds[unit.kind].speed < SLOW and slow or quick
        group[#group + 1] = unit
    end
    turn.orders[order](quick, to)
    turn.orders[order](slow, to)
    return true
end

--- The thick of the enemy's workers near a point, if there are some that no building guards.
---@param turn Turn
---@param point Point
---@return Point?
local function find_prey(turn, point)
    local rules = turn.view.rules
    local near = Lists.within(turn.view.enemy_units, point, CONTACT_TILES)
    local workers = Lists.filter(near, function(unit) return rules.units[unit.kind].worker end)
    local prey = #workers >= LEAST_PREY and Lists.heart(workers)
    return prey and #turn.intel:forts_covering(rules, prey, 0) == 0 and prey or nil
end

--- Where soldiers stand by an engine on its way, or while it shoots from out of a fort's reach.
---@param turn Turn
---@param engine Unit
---@param objective Point
---@return Point?
local function escort_post(turn, engine, objective)
    local rules = turn.view.rules
    local fort = rules.buildings[(objective --[[@as Building]]).kind]
    local gap = Lists.distance(engine, objective)
    if gap > 2 * ESCORT_TILES then
        return Lists.towards(engine, objective, ESCORT_TILES / 2)
    end
    local outranged = fort and fort.armed and fort.shots > 0
        and rules.units[engine.kind].range > fort.range + 2
    return outranged and Lists.towards(objective, engine, fort.range + fort.size + 2) or nil
end

---@param turn Turn
---@param engines Unit[]
---@param objective Point
local function batter(turn, engines, objective)
    local id = (objective --[[@as Building]]).id
    local astray = Lists.filter(engines, function(engine)
        return id and engine.target ~= id or not id and not Lists.bound_for(engine, objective, 8)
    end)
    if id then
        turn.orders.attack(astray, id)
    else
        turn.orders.attack_move(astray, objective)
    end
end

--- Soldiers fight whoever is near, and otherwise go for the objective; engines go for it always.
---@param turn Turn
---@param force Unit[]
---@param heart Point
function Tactics.assault(turn, force, heart)
    if not assault_due(turn.now) then
        return
    end
    local engines, soldiers = {}, {}
    for _, unit in ipairs(force) do
        local group = turn.view.rules.units[unit.kind].only_attacks and engines or soldiers
        group[#group + 1] = unit
    end
    local lead_engine, lag = Lists.nearest(engines, heart)
    local escorting = lag < 3 * ESCORT_TILES
    local objective = Targets.objective(turn, escorting and lead_engine or heart, escorting)
    batter(turn, engines, objective)

    local foe, gap = Lists.nearest(turn.intel.soldiers, heart)
    local goal = gap < CONTACT_TILES and foe
        or find_prey(turn, heart)
        or lead_engine and escorting and escort_post(turn, lead_engine, objective)
        or objective
    local id = goal == objective and (objective --[[@as Building]]).id
    local marching, striking = {}, {}
    for _, unit in ipairs(soldiers) do
        if unit.idle and id and Lists.distance(unit, goal) < AT_THE_WALLS then
            striking[#striking + 1] = unit
        elseif unit.idle and Lists.distance(unit, goal) > 4
            or not unit.idle and not Lists.bound_for(unit, goal, 8)
            and (not unit.fighting or goal == foe and Lists.distance(unit, goal) > 6) then
            marching[#marching + 1] = unit
        end
    end
    turn.orders.attack_move(marching, goal)
    if id then
        turn.orders.attack(striking, id)
    end
end

--- Has just enough shooters to kill it aim at the weakest enemy in their range.
---@param turn Turn
function Tactics.focus_fire(turn)
    if not turn.level.focuses or #turn.intel.soldiers == 0 or not focus_due(turn.now) then
        return
    end
    local kinds = turn.view.rules.units
    local shooters = Lists.filter(turn.town.army, function(unit)
        return unit.fighting and unit.order ~= "move" and kinds[unit.kind].range > 1
            and kinds[unit.kind].splash == 0
    end)
    local foes = table.move(turn.intel.soldiers, 1, #turn.intel.soldiers, 1, {})
    for _ = 1, MOST_VOLLEYS do
        if #shooters < LEAST_VOLLEY or not turn.pace:at_ease() then
            return
        end
        local heart = Lists.heart(shooters) --[[@as Unit]]
        local kind = kinds[heart.kind]
        local reach = kind.range + BODY_TILES
        local victim = Lists.cheapest(Lists.within(foes, heart, reach + 2), function(foe)
            return foe.hp / turn.kinds:damage(kind, kinds[foe.kind])
        end, function(foe)
            return #Lists.within(shooters, foe, reach) >= LEAST_VOLLEY
        end)
        if not victim then
            return
        end
        local needed = math.ceil(1.3 * victim.hp / turn.kinds:damage(kind, kinds[victim.kind]))
        local volley, others = {}, {}
        for _, unit in ipairs(shooters) do
            local in_range = Lists.distance(unit, victim) <= kinds[unit.kind].range + BODY_TILES
            table.insert(in_range and #volley < needed and volley or others, unit)
        end
        turn.orders.attack(volley, victim)
        shooters, foes = others, Lists.filter(foes, function(foe) return foe ~= victim end)
    end
end

return Tactics
