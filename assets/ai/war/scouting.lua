-- One rider maps the land round home, finds the enemy, and then the rest.

local Census = require("brain.census")
local Intel = require("brain.intel")
local Lists = require("brain.lists")

local Scouting = {}

local HOME_TILES = 24
local HOME_SECONDS = 170
local RIDER_SPEED = 1.3
local WARY_TILES = 8
local PATIENCE_SECONDS = 25
local VISIT_SECONDS = 100

---@type integer?
local scout_id
local sent_at = -math.huge
local fleeing_until = 0
local visited_at = 0

--- A spot that is out of sight, for when the whole map has been seen once.
---@param view View
---@return Point
function Scouting.random_spot(view)
    local spot = view.home
    for _ = 1, 20 do
        spot = { x = math.random() * view.width, y = math.random() * view.height }
        if view.walk(spot) and view.fog(spot) ~= "visible" then
            break
        end
    end
    return spot
end

---@param turn Turn
---@return Unit?
local function find_scout(turn)
    local kinds = turn.view.rules.units
    return (Lists.cheapest(turn.town.army, function(unit)
        if unit.id == scout_id then
            return -math.huge
        end
        -- It takes another soldier off the line only while there is an enemy to find.
        local kind = kinds[unit.kind]
        local needed = #turn.view.enemy_buildings == 0 and turn.now > HOME_SECONDS
        return (not scout_id and kind.speed >= RIDER_SPEED or needed and kind.temper == "soldier")
            and not kind.only_attacks and -kind.speed * kind.sight
    end))
end

---@param turn Turn
---@param scout Unit
---@return Point?
local function next_stop(turn, scout)
    local view, home = turn.view, turn.town.home
    local near = view.frontier(scout, home)
    if near and turn.now < HOME_SECONDS and Lists.distance(near, home) < HOME_TILES then
        return near
    end
    local town = Intel.enemy_town(view)
    if #view.enemy_buildings == 0 then
        local walled = #view.enemy_walls > 0
        return view.frontier(scout, not walled and view.fog(town) == "unexplored" and town or scout)
            or Scouting.random_spot(view)
    elseif turn.level.counters and turn.now - visited_at > VISIT_SECONDS then
        visited_at = turn.now
        return view.waypoint(town, -5)
    end
    local stop = view.frontier(scout, Lists.towards(home, scout, Lists.distance(home, scout) / 2))
    return stop and turn.intel:safe(view.rules, stop) and stop or Scouting.random_spot(view)
end

--- With nobody else to send, a worker with nothing to gather goes to look.
---@param turn Turn
local function send_worker(turn)
    local worker = Lists.filter(turn.town.workers, function(unit) return unit.idle end)[1]
    if worker and turn.now - sent_at > PATIENCE_SECONDS and turn.intel:safe(turn.view.rules, worker)
        and not (turn.view.deposits("wood", 1)[1] and turn.view.deposits("gold", 1)[1]) then
        local stop = turn.view.frontier(worker, turn.town.home)
        if stop and turn.orders.move(worker, stop) then
            sent_at = turn.now
            Census.withdraw(turn.town.workers, { worker })
        end
    end
end

---@param turn Turn
function Scouting.explore(turn)
    local scout = find_scout(turn)
    if not scout then
        return send_worker(turn)
    end
    scout_id = scout.id
    Census.withdraw(turn.town.army, { scout })
    if turn.now < fleeing_until then
        return
    end
    local danger = Lists.within(turn.intel.soldiers, scout, WARY_TILES)[2]
        or turn.intel:forts_covering(turn.view.rules, scout, 1)[1]
    if danger then
        turn.orders.move(scout, Lists.towards(scout, danger, -12))
        fleeing_until = turn.now + 4
    elseif scout.order ~= "move" or Lists.bound_for(scout, scout, 3)
        or turn.now - sent_at > PATIENCE_SECONDS then
        local stop = next_stop(turn, scout)
        if stop and turn.orders.move(scout, stop) then
            sent_at = turn.now
        end
    end
end

return Scouting
