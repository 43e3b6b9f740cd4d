-- Orders within a battle.

local Catalogue = require("brain.catalogue")
local Lists = require("brain.lists")
local Pace = require("brain.pace")
local Targets = require("war.targets")

local Tactics = {}

local CONTACT_TILES = 12
local AT_THE_WALLS = 9
local ESCORT_TILES = 10
local MOST_VOLLEYS = 2

local assault_due = Pace.every(3)
local focus_due = Pace.every(2)

---@param turn Turn
---@param force Unit[]
---@return boolean
function Tactics.has_engines(turn, force)
    return Lists.filter(force, function(unit)
        return turn.view.rules.units[unit.kind].only_attacks
    end)[1] ~= nil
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
        table.insert(turn.view.rules.units[unit.kind].only_attacks and engines or soldiers, unit)
    end
    local lead_engine = Lists.nearest(engines, heart)
    local objective = Targets.objective(turn, lead_engine or heart, lead_engine ~= nil)
    batter(turn, engines, objective)

    local foe, gap = Lists.nearest(turn.intel.soldiers, heart)
    local goal = objective
    if foe and gap < CONTACT_TILES then
        goal = foe
    elseif lead_engine and Lists.distance(lead_engine, objective) > 2 * ESCORT_TILES
        and Lists.distance(lead_engine, heart) < 3 * ESCORT_TILES then
        goal = Lists.towards(lead_engine, objective, ESCORT_TILES)
    end
    local id = goal == objective and (objective --[[@as Building]]).id
    local marching, striking = {}, {}
    for _, unit in ipairs(soldiers) do
        if unit.idle and id and Lists.distance(unit, goal) < AT_THE_WALLS then
            striking[#striking + 1] = unit
        elseif unit.idle or not Lists.bound_for(unit, goal, 8)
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
        local kind = kinds[unit.kind]
        return unit.fighting and unit.order ~= "move" and kind.range > 1 and kind.splash == 0
    end)
    local foes = table.move(turn.intel.soldiers, 1, #turn.intel.soldiers, 1, {})
    for _ = 1, MOST_VOLLEYS do
        if #shooters < 3 or not turn.pace:at_ease() then
            return
        end
        local heart = Lists.heart(shooters) --[[@as Unit]]
        local kind = kinds[heart.kind]
        local victim = Lists.cheapest(Lists.within(foes, heart, kind.range), function(foe)
            return foe.hp / Catalogue.damage(kind, kinds[foe.kind])
        end)
        if not victim then
            return
        end
        local needed = math.ceil(1.3 * victim.hp / Catalogue.damage(kind, kinds[victim.kind]))
        local volley, others = {}, {}
        for _, unit in ipairs(shooters) do
            local in_range = Lists.distance(unit, victim) <= kinds[unit.kind].range + 0.5
            table.insert(in_range and #volley < needed and volley or others, unit)
        end
        turn.orders.attack(volley, victim)
        shooters, foes = others, Lists.filter(foes, function(foe) return foe ~= victim end)
    end
end

return Tactics
