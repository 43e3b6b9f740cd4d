-- What an army should make for, and what it would meet there.

local Lists = require("brain.lists")
local Scouting = require("war.scouting")

local Targets = {}

local BATTLE_TILES = 15
--- What a building's volley counts for, against the price of soldiers.
local WORTH_OF_A_SHOT = 330
local WORTH_OF_A_GARRISON = 600
local AGAINST_ENGINES = 0.4

--- The strength of the enemy's soldiers and defences at a point.
---@param turn Turn
---@param point Point
---@param with_engines boolean
---@return number
function Targets.resistance(turn, point, with_engines)
    local rules, walls = turn.view.rules, 0
    for _, fort in ipairs(turn.intel:forts_covering(rules, point, 3)) do
        walls = walls + rules.buildings[fort.kind].shots * WORTH_OF_A_SHOT
            + (fort.occupied and WORTH_OF_A_GARRISON or 0)
    end
    return turn.kinds:strength(Lists.within(turn.intel.lurking, point, BATTLE_TILES))
        + walls * (with_engines and AGAINST_ENGINES or 1)
end

--- The building to raze next. Without engines, an army keeps clear of those that shoot.
---@param turn Turn
---@param from Point
---@param with_engines boolean
---@return Building?
function Targets.building(turn, from, with_engines)
    local rules = turn.view.rules
    local regicide = turn.view.victory == "regicide"
    return (Lists.cheapest(turn.intel.buildings, function(building)
        local kind = rules.buildings[building.kind]
        local cost = Lists.distance(building, from) + (kind.vital and 0 or 14)
            + (kind.yields and 40 or 0) - (kind.wonder and 500 or 0)
        if with_engines then
            return cost - (kind.armed and 8 or 0) - (regicide and building.occupied and 20 or 0)
        end
        return kind.yields and cost + 40 or cost - (turn.kinds.stores[kind.id] and 14 or 0)
            + 20 * #turn.intel:forts_covering(rules, building)
    end))
end

--- The enemy's wonder that will win the match if it is left to stand.
---@param turn Turn
---@return Wonder?
function Targets.wonder(turn)
    local view = turn.view
    local first = view.victory == "wonder"
        and Lists.cheapest(view.wonders, function(wonder) return wonder.wins_at end)
    return first and not view.seats[first.seat].ally and first or nil
end

--- Whether a point is nearer to an enemy's buildings than to its own team's.
---@param turn Turn
---@param point Point
---@return boolean
function Targets.is_hostile(turn, point)
    local _, to_enemy = Lists.nearest(turn.intel.buildings, point)
    local _, to_ally = Lists.nearest(turn.view.ally_buildings, point)
    local _, to_own = Lists.nearest(turn.town.buildings, point)
    return math.min(to_enemy, Lists.distance(turn.intel.town, point)) < math.min(to_ally, to_own)
end

---@type Point?
local search

--- Where to look for an enemy of which no building is known.
---@param turn Turn
---@param from Point
---@return Point
local function search_from(turn, from)
    local view = turn.view
    local guess = turn.intel.town
    local wall = Lists.nearest(view.enemy_walls, from)
    if wall then
        local inside = Lists.towards(wall, Lists.heart(view.enemy_walls), 6)
        guess = view.fog(guess) == "unexplored" and Lists.distance(guess, wall) < 35 and guess
            or inside
    end
    if view.fog(guess) == "unexplored" and (wall or not search) then
        search = guess
    elseif not search or view.fog(search) == "visible" or math.random(40) == 1 then
        search = Lists.nearest(view.enemy_units, from) or view.frontier(from)
            or Scouting.random_spot(view)
    end
    return search
end

---@param turn Turn
---@param from Point
---@param with_engines boolean
---@return Point
function Targets.objective(turn, from, with_engines)
    local view = turn.view
    local wonder = Targets.wonder(turn)
    local king = view.victory == "regicide" and Lists.first(view.enemy_units, function(unit)
        return view.rules.units[unit.kind].king
    end)
    return king
        or wonder and (Lists.within(turn.intel.buildings, wonder, 1)[1] or wonder)
        or Targets.building(turn, from, with_engines)
        or search_from(turn, from)
end

return Targets
