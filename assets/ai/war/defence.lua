-- Meeting enemies that come to its own town or an ally's.

local Lists = require("brain.lists")

---@class Threat: Point
---@field strength number
---@field to_ally boolean

local Defence = {}

local TOWN_TILES = 11
local BAND_TILES = 14
local ALARM_SECONDS = 6
local FLARE_SECONDS = 45
local HOPELESS = 2
--- So that one rider does not draw a whole army away.
local OVERKILL = 4
local LEAST_PARTY = 3

---@param turn Turn
---@param buildings Building[]
---@param to_ally boolean
---@return Threat?
local function find_intruders(turn, buildings, to_ally)
    local rules = turn.view.rules
    local intruder = Lists.cheapest(turn.view.enemy_units, function(unit)
        local hostile = unit.fighting or rules.units[unit.kind].temper == "soldier"
        local _, gap = Lists.nearest(hostile and buildings or {}, unit)
        return gap < TOWN_TILES and Lists.distance(unit, turn.town.home)
    end)
    if not intruder then
        return nil
    end
    local band = Lists.within(turn.view.enemy_units, intruder, BAND_TILES)
    local strength = turn.kinds:strength(band)
    for _, unit in ipairs(band) do
        strength = strength + (rules.units[unit.kind].only_attacks and 120 or 0)
    end
    return { x = intruder.x, y = intruder.y, strength = strength, to_ally = to_ally }
end

--- The enemy that most needs meeting, if any does.
---@param turn Turn
---@return Threat?
function Defence.find_threat(turn)
    local view, alarm, flare = turn.view, turn.intel.alarm, turn.intel.flare
    if turn.now < view.treaty_ends then
        return nil
    end
    local threat = find_intruders(turn, view.buildings, false)
    if not threat and alarm and turn.now - alarm.heard_at < ALARM_SECONDS
        and Lists.within(view.buildings, alarm, TOWN_TILES / 2)[1] then
        threat = { x = alarm.x, y = alarm.y, strength = 0, to_ally = false }
    end
    if not threat and flare and turn.now - flare.heard_at < FLARE_SECONDS then
        threat = { x = flare.x, y = flare.y, strength = math.huge, to_ally = true }
    end
    return threat or find_intruders(turn, view.ally_buildings, true)
end

--- Sends enough of `guards` against a threat, or holds them by the town centre if it is too strong.
---@param turn Turn
---@param threat Threat?
---@param guards Unit[]
---@return Unit[] sent
function Defence.repel(turn, threat, guards)
    if not threat then
        return {}
    end
    local rules, kinds = turn.view.rules, turn.kinds
    local fighters = Lists.filter(guards, function(unit)
        return not rules.units[unit.kind].only_attacks
    end)
    local party, strength = {}, 0
    for _, unit in ipairs(Lists.cheapest_few(fighters, #fighters, function(unit)
        return Lists.distance(unit, threat)
    end)) do
        if #party < LEAST_PARTY or strength < threat.strength * OVERKILL then
            party[#party + 1], strength = unit, strength + kinds.worth[unit.kind]
        end
    end
    local centre, gap = Lists.nearest(turn.town.centres, threat)
    local hopeless = not threat.to_ally and threat.strength > strength * HOPELESS and gap > 8
    local post = hopeless and centre or threat
    local astray = Lists.filter(party, function(unit)
        return (hopeless or not unit.fighting) and not Lists.bound_for(unit, post, 7)
            and Lists.distance(unit, post) > (hopeless and 6 or 3)
    end)
    if hopeless then
        turn.orders.move(astray, post)
    else
        turn.orders.attack_move(astray, post)
    end
    return party
end

return Defence
