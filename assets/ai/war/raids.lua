-- A few quick soldiers go after the enemy's workers, and run from anything that can fight.

local Census = require("brain.census")
local Lists = require("brain.lists")
local Pace = require("brain.pace")
local Targets = require("war.targets")

local Raids = {}

local PARTY = 4
local LEAST_PARTY = 3
local PAUSE_SECONDS = 120
local LONGEST_SECONDS = 200
local PREY_TILES = 11
--- Until then an enemy has so few soldiers that archers on foot can raid too.
local ARCHERS_SECONDS = 13 * 60
local QUICK = 1.3

---@type table<integer, true>
local raiders = {}
---@type table<integer, true> The camps that this raid has found deserted.
local visited = {}
local changed_at = 0
local raid_due = Pace.every(2)

---@param kind UnitKind
---@return boolean
function Raids.is_quick(kind)
    return kind.speed >= QUICK
end

--- Whether it means to raid and has too few quick soldiers, besides its scout.
---@param turn Turn
---@return boolean
function Raids.short_of_riders(turn)
    local riders = 0
    for _, kind in ipairs(turn.kinds.soldiers) do
        riders = riders + (Raids.is_quick(kind) and turn.town.count[kind.id] or 0)
    end
    return turn.level.raids == true and turn.view.age > 1 and riders <= LEAST_PARTY
end

--- A camp of the enemy's that no building guards.
---@param turn Turn
---@param from Point
---@return Building?
local function find_camp(turn, from)
    local rules = turn.view.rules
    return (Lists.cheapest(turn.intel.buildings, function(building)
        return turn.kinds.stores[building.kind] and not visited[building.id]
            and Lists.distance(building, from)
    end, function(building)
        return #turn.intel:forts_covering(rules, building, 1) == 0
            and (not turn.intel.walled or turn.view.walk(Lists.towards(building, from, 2.5)))
    end))
end

---@param turn Turn
local function gather_party(turn)
    local kinds, home = turn.view.rules.units, turn.town.home
    local free = Lists.filter(Lists.within(turn.town.army, home, 25), function(unit)
        local kind = kinds[unit.kind]
        local early = turn.now < ARCHERS_SECONDS and kind.range > 1 and kind.splash == 0
        local fit = Raids.is_quick(kind) or early
        return unit.idle and kind.armed and fit
    end)
    visited = {}
    if #free >= LEAST_PARTY and not Lists.within(turn.intel.lurking, home, 35)[2]
        and find_camp(turn, home) then
        changed_at = turn.now
        for _, unit in ipairs(Lists.cheapest_few(free, PARTY, function(unit)
            return -kinds[unit.kind].speed
        end)) do
            raiders[unit.id] = true
        end
    end
end

---@param turn Turn
---@param party Unit[]
local function steer(turn, party)
    local heart, rules = Lists.heart(party), turn.view.rules
    local camp = find_camp(turn, heart)
    local near = Lists.within(turn.view.enemy_units, heart, PREY_TILES)
    local prey = Lists.cheapest(near, function(unit)
        return rules.units[unit.kind].worker and #turn.intel:forts_covering(rules, unit, 0) == 0
            and Lists.distance(unit, heart) + unit.hp / 4
    end)
    local outmatched = Targets.resistance(turn, heart, false) > turn.kinds:strength(party)
    if outmatched or not (prey or camp) or turn.now - changed_at > LONGEST_SECONDS then
        if turn.orders.move(party, turn.view.waypoint(heart, 12) or turn.town.home) then
            raiders, changed_at = {}, turn.now
        end
    elseif prey then
        turn.orders.attack(Lists.filter(party, function(unit)
            return unit.target ~= prey.id
        end), prey)
    elseif camp and Lists.distance(camp, heart) < 5 then
        visited[camp.id] = true
    elseif camp then
        turn.orders.move(Lists.filter(party, function(unit)
            return not Lists.bound_for(unit, camp, 6)
        end), camp)
    end
end

---@param turn Turn
function Raids.harass(turn)
    if not turn.level.raids or turn.now < turn.view.treaty_ends then
        return
    end
    local party = next(raiders)
        and Lists.filter(turn.town.army, function(unit) return raiders[unit.id] end) or {}
    Census.withdraw(turn.town.army, party)
    if not raid_due(turn.now) then
        return
    elseif #party > 0 then
        steer(turn, party)
    elseif next(raiders) then
        raiders, changed_at = {}, turn.now
    elseif turn.routine and turn.now - changed_at > PAUSE_SECONDS then
        gather_party(turn)
    end
end

return Raids
