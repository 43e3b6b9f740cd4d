-- One rider maps the land round home, finds the enemy, and then the rest.

local Census = require("brain.census")
local Lists = require("brain.lists")
local Pace = require("brain.pace")

local Scouting = {}

local HOME_TILES = 24
local HOME_SECONDS = 170
local RIDER_SPEED = 1.3
local WARY_TILES = 8
local FLIGHT_TILES = 20
local PATIENCE_SECONDS = 25
local VISIT_SECONDS = 150
local ROUND_STOPS = 8
local ROUND_TILES = 13

---@type integer?
local scout_id
local sent_at = -math.huge
local fleeing_until = 0
local visited_at = 0
local round_left = 0
local appointed = false
local appointment_due = Pace.every(20)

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

--- Whether it knows where to get the resources that it cannot grow.
---@param view View
---@return boolean
local function knows_of_riches(view)
    return view.deposits("wood", 1)[1] ~= nil and view.deposits("gold", 1)[1] ~= nil
end

--- Its first rider. It takes another soldier off the line only while there is something to find.
---@param turn Turn
---@return Unit?
local function appoint_scout(turn)
    local view = turn.view
    local needed = turn.now > HOME_SECONDS and (#turn.intel.buildings == 0
        or not knows_of_riches(view) and view.frontier(turn.town.home))
    local scout = Lists.cheapest(turn.town.army, function(unit)
        local kind = view.rules.units[unit.kind]
        return (not appointed and kind.speed >= RIDER_SPEED or needed and kind.temper == "soldier")
            and not kind.only_attacks and -kind.speed * kind.sight
    end)
    -- Left to itself, it would stop to fight the first worker that it met.
    if scout and turn.town.worker_count > 0 and turn.orders.stance(scout, "passive") then
        scout_id, appointed = scout.id, true
        return scout
    end
    return nil
end

--- The next of the points on a ring round the enemy's town, from which its camps can be seen.
---@param turn Turn
---@return Point
local function next_on_the_round(turn)
    local town, home = turn.intel.town, turn.town.home
    local bearing = math.atan(home.y - town.y, home.x - town.x)
        + 2 * math.pi * round_left / ROUND_STOPS
    round_left = round_left - 1
    local across, down = math.cos(bearing) * ROUND_TILES, math.sin(bearing) * ROUND_TILES
    return { x = town.x + across, y = town.y + down }
end

---@param turn Turn
---@param scout Unit
---@return Point?
local function next_stop(turn, scout)
    local view, home, town = turn.view, turn.town.home, turn.intel.town
    local near = turn.now < HOME_SECONDS and view.frontier(scout, home)
    if near and Lists.distance(near, home) < HOME_TILES then
        return near
    elseif #turn.intel.buildings == 0 then
        local walled = #view.enemy_walls > 0
        return view.frontier(scout, not walled and view.fog(town) == "unexplored" and town or scout)
            or Scouting.random_spot(view)
    elseif scout.hp < scout.max_hp / 3 then
        round_left = 0
    elseif turn.level.counters and round_left == 0 and turn.now - visited_at > VISIT_SECONDS then
        round_left = turn.intel.walled and 1 or ROUND_STOPS
    end
    if round_left > 0 then
        visited_at = turn.now
        return next_on_the_round(turn)
    end
    local stop = view.frontier(scout, Lists.towards(home, scout, Lists.distance(home, scout) / 2))
    return stop and turn.intel:safe(view.rules, stop) and stop or Scouting.random_spot(view)
end

--- With nobody else to send, a worker with nothing to gather goes to look.
---@param turn Turn
local function send_worker(turn)
    local worker = turn.routine
        and Lists.first(turn.town.workers, function(unit) return unit.idle end)
    if worker and turn.now - sent_at > PATIENCE_SECONDS and turn.intel:safe(turn.view.rules, worker)
        and not knows_of_riches(turn.view) then
        local stop = turn.view.frontier(worker, turn.town.home)
        if stop and turn.orders.move(worker, stop) then
            sent_at = turn.now
            Census.withdraw(turn.town.workers, { worker })
        end
    end
end

---@param turn Turn
function Scouting.explore(turn)
    local scout = scout_id and Lists.first(turn.town.army, function(unit)
        return unit.id == scout_id
    end)
    scout_id = scout and scout_id
    scout = scout or appointment_due(turn.now) and appoint_scout(turn) or nil
    if not scout then
        return send_worker(turn)
    end
    Census.withdraw(turn.town.army, { scout })
    if turn.now < fleeing_until then
        return
    end
    local danger = Lists.within(turn.intel.soldiers, scout, WARY_TILES)[2]
        or Lists.within(turn.intel.soldiers, scout, WARY_TILES / 2)[1]
        or turn.intel:forts_covering(turn.view.rules, scout, 1)[1]
    if danger then
        local home = turn.town.home
        local cut_off = Lists.distance(danger, home) < Lists.distance(scout, home) - 2
        turn.orders.move(scout, cut_off and Lists.towards(scout, danger, -FLIGHT_TILES) or home)
        fleeing_until = turn.now + 4
    elseif fleeing_until > sent_at or scout.order ~= "move"
        or Lists.bound_for(scout, scout, 4)
        or turn.now - sent_at > PATIENCE_SECONDS and round_left == 0 then
        local stop = next_stop(turn, scout)
        if stop and turn.orders.move(scout, stop) then
            sent_at = turn.now
        end
    end
end

return Scouting
