-- What an army should make for, and what it would meet there.

local Intel = require("brain.intel")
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
    return (Lists.cheapest(turn.view.enemy_buildings, function(building)
        local kind = rules.buildings[building.kind]
        local cost = Lists.distance(building, from) + (kind.vital and 0 or 14)
            + (kind.yields and 20 or 0) - (kind.wonder and 500 or 0)
        if with_engines then
            return cost - (kind.armed and 8 or 0)
        end
        return cost - (next(kind.drop_off) and 14 or 0)
            + 20 * #turn.intel:forts_covering(rules, building)
    end))
end

---@type Point?
local search

--- Where to look for an enemy of which no building is known.
---@param turn Turn
---@param from Point
---@return Point
local function search_from(turn, from)
    local view = turn.view
    local guess = Intel.enemy_town(view)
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
    local wonder = Lists.cheapest(view.wonders, function(wonder)
        return not view.seats[wonder.seat].ally and wonder.wins_at
    end)
    local king = Lists.filter(view.enemy_units, function(unit)
        return view.rules.units[unit.kind].king
    end)[1]
    return king
        or wonder and (Lists.within(view.enemy_buildings, wonder, 1)[1] or wonder)
        or Targets.building(turn, from, with_engines)
        or search_from(turn, from)
end

return Targets
