-- Meeting enemies that come to its own town or an ally's.

local Heat = require("brain.heat")
local Lists = require("brain.lists")
local Targets = require("war.targets")

---@class Threat: Point
---@field strength number
---@field to_ally boolean

local Defence = {}

local TOWN_TILES = 8
local BAND_TILES = 14
local ALARM_SECONDS = 6
local FLARE_SECONDS = 30
local HOPELESS = 1.7
local ENGINE_MENACE = 120
--- So that one rider does not draw a whole army away.
local OVERKILL = 4
local LEAST_PARTY = 3

--- The land round its own buildings and its allies', as of the last census.
---@type {town: Town, own: Heat, allied: Heat}?
local lands

---@param turn Turn
---@param to_ally boolean
---@return Heat
local function land_of(turn, to_ally)
    if not lands or lands.town ~= turn.town then
        lands = {
            town = turn.town,
            own = Heat.of(turn.town.buildings, TOWN_TILES),
            allied = Heat.of(turn.view.ally_buildings, TOWN_TILES),
        }
    end
    return to_ally and lands.allied or lands.own
end

---@param turn Turn
---@param to_ally boolean
---@return Threat?
local function find_intruders(turn, to_ally)
    local kinds, enemies = turn.view.rules.units, turn.view.enemy_units
    if #enemies == 0 then
        return nil
    end
    local land, home = land_of(turn, to_ally), turn.town.home
    local intruder = Lists.cheapest(enemies, function(unit)
        local hostile = unit.fighting or kinds[unit.kind].temper == "soldier"
        return hostile and land(unit) > 0 and Lists.distance(unit, home)
    end)
    if not intruder then
        return nil
    end
    local band = Lists.within(enemies, intruder, BAND_TILES)
    local strength = turn.kinds:strength(band)
    for _, unit in ipairs(band) do
        strength = strength + (kinds[unit.kind].only_attacks and ENGINE_MENACE or 0)
    end
    return { x = intruder.x, y = intruder.y, strength = strength, to_ally = to_ally }
end

--- An ally's call for help holds for as long as it takes to get there, and a little more.
---@param turn Turn
---@return Threat?
local function find_call(turn)
    local flare = turn.intel.flare
    local calling = flare and turn.now - flare.heard_at
        < FLARE_SECONDS + Lists.distance(flare, turn.town.home)
    return flare and calling and not Targets.is_hostile(turn, flare)
        and { x = flare.x, y = flare.y, strength = math.huge, to_ally = true } or nil
end

--- The enemy that most needs meeting, if any does.
---@param turn Turn
---@return Threat?
function Defence.find_threat(turn)
    local alarm = turn.intel.alarm
    if turn.now < turn.view.treaty_ends then
        return nil
    end
    local threat = find_intruders(turn, false)
    if not threat and alarm and turn.now - alarm.heard_at < ALARM_SECONDS
        and (land_of(turn, false)(alarm) > 0 or Lists.within(turn.view.walls, alarm, 1)[1]) then
        threat = { x = alarm.x, y = alarm.y, strength = 0, to_ally = false }
        threat.strength = turn.kinds:strength(Lists.within(turn.intel.lurking, alarm, BAND_TILES))
    end
    return threat or find_call(turn) or find_intruders(turn, true)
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
    local party, strength = fighters, kinds:strength(fighters)
    if strength > threat.strength * OVERKILL then
        local needed = math.ceil(#fighters * threat.strength * OVERKILL / strength)
        party = Lists.cheapest_few(fighters, math.max(needed, LEAST_PARTY), function(unit)
            return Lists.distance(unit, threat)
        end)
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
