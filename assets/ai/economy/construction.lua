-- Choosing sites and builders, and seeing buildings through.

local Census = require("brain.census")
local Lists = require("brain.lists")
local Pace = require("brain.pace")

local Construction = {}

local TOWN_TILES = 30
local REAR_TILES = 12
local SECONDS_PER_BUILDER = 40
local MOST_BUILDERS = 10
local STALLED_SECONDS = 100
local NO_ROOM_SECONDS = 8
local REPAIR_BELOW = 0.7
local REPAIRERS = 3
local MOST_WALL_TRIES = 3
--- How much further a worker walks to build, sooner than one at each task is taken off it.
local RELUCTANCE = { wood = 4, food = 12, gold = 9, stone = 6 }

---@type table<string, number> When each kind may look for a site again.
local no_room_until = {}
---@type table<integer, {progress: number, since: number}>
local watched = {}
---@type table<integer, integer> How often a crew has been sent to each piece of wall.
local wall_tries = {}
local sites_due = Pace.every(6)

---@param turn Turn
---@param site Point
---@param count integer
---@return Unit[]
function Construction.pick_builders(turn, site, count)
    local free = Lists.filter(turn.town.workers, function(worker)
        return worker.order ~= "build" and worker.order ~= "repair"
    end)
    local builders = Lists.cheapest_few(free, count, function(worker)
        return Lists.distance(worker, site) + (RELUCTANCE[worker.gathers] or 0)
    end)
    Census.withdraw(turn.town.workers, builders)
    return builders
end

---@param turn Turn
---@param kind BuildingKind
---@return integer
local function crew_for(turn, kind)
    local most = math.min(MOST_BUILDERS, turn.town.worker_count // 4)
    return math.max(1, math.min(math.floor(kind.time / SECONDS_PER_BUILDER), most))
end

--- Soldiers' buildings go towards the enemy, and the rest behind the town.
---@param turn Turn
---@param kind BuildingKind
---@return Point
local function usual_place(turn, kind)
    local offset = turn.kinds.barracks[kind.id] and 9 or -5
    local place = Lists.towards(turn.town.home, turn.intel.town, offset)
    return { x = place.x + math.random(-4, 4), y = place.y + math.random(-4, 4) }
end

--- Lays a foundation at a site that has been chosen and can be paid for.
---@param turn Turn
---@param kind BuildingKind
---@param site Point
---@param builders Unit[]?
---@return boolean
function Construction.lay(turn, kind, site, builders)
    builders = builders or Construction.pick_builders(turn, site, crew_for(turn, kind))
    if not turn.orders.build(builders, kind.id, site) then
        return false
    end
    turn.purse:pay(kind.cost)
    turn.town.count[kind.id] = turn.town.count[kind.id] + 1
    return true
end

--- Builds a kind, or first what it needs, or else saves for it.
---@param turn Turn
---@param kind BuildingKind
---@param near Point?
---@param beside string? A resource.
---@return boolean laid
function Construction.build(turn, kind, near, beside)
    local view = turn.view
    local _, lack = view.can(kind.id)
    if lack == "building" and turn.town.count[kind.needs_building] == 0 then
        local needed = view.rules.buildings[kind.needs_building]
        if needed.needs_building ~= kind.id and needed ~= kind then
            Construction.build(turn, needed)
        end
        return false
    elseif lack and lack ~= "resources" or turn.now < (no_room_until[kind.id] or 0) then
        return false
    elseif not turn.purse:covers(kind.cost) then
        turn.purse:save(kind.cost)
        return false
    end
    local site = view.find_site(kind.id, near or usual_place(turn, kind),
        beside and 6 or TOWN_TILES, beside)
    if site and not near and not turn.intel:safe(view.rules, site) then
        site = view.find_site(kind.id, Lists.towards(turn.town.home, site, -REAR_TILES), TOWN_TILES)
    end
    if not site or not turn.intel:safe(view.rules, site) then
        no_room_until[kind.id] = turn.now + NO_ROOM_SECONDS
        return false
    end
    return Construction.lay(turn, kind, site)
end

--- Builds a kind unless it has one, finished or not.
---@param turn Turn
---@param id string?
function Construction.ensure(turn, id)
    if id and turn.town.count[id] == 0 then
        Construction.build(turn, turn.view.rules.buildings[id])
    end
end

---@param turn Turn
---@param building Building
---@param crew integer
local function staff(turn, building, crew)
    local at_work = Lists.first(turn.town.all_workers, function(unit)
        return unit.target == building.id and (unit.order == "build" or unit.order == "repair")
    end)
    if not at_work and turn.intel:safe(turn.view.rules, building) then
        turn.orders.repair(Construction.pick_builders(turn, building, crew), building)
    end
end

--- Sends builders to foundations that have none.
---@param turn Turn
---@return boolean looked Whether it was time to.
function Construction.finish_sites(turn)
    if not sites_due(turn.now) then
        return false
    end
    for _, site in ipairs(turn.town.sites) do
        staff(turn, site, crew_for(turn, turn.view.rules.buildings[site.kind]))
    end
    return true
end

--- Sends a crew to the unfinished pieces of a wall if none is there, and gives up any out of reach.
---@param turn Turn
---@param pieces Building[]
---@param crew integer
function Construction.finish_walls(turn, pieces, crew)
    local wanted = {}
    for _, piece in ipairs(pieces) do
        wanted[piece.id] = true
    end
    local piece = Lists.nearest(pieces, turn.town.home) --[[@as Building]]
    if Lists.first(turn.town.all_workers, function(unit) return wanted[unit.target] end)
        or not turn.intel:safe(turn.view.rules, piece) then
        return
    end
    wall_tries[piece.id] = (wall_tries[piece.id] or 0) + 1
    if wall_tries[piece.id] > MOST_WALL_TRIES then
        turn.orders.delete(piece)
    else
        staff(turn, piece, crew)
    end
end

--- Finishes what it can, gives up what has stalled, and mends what matters.
---@param turn Turn
function Construction.see_to_sites(turn)
    if not Construction.finish_sites(turn) then
        return
    end
    local before = watched
    watched = {}
    for _, site in ipairs(turn.town.sites) do
        local old = before[site.id]
        watched[site.id] = old and old.progress == site.progress and old
            or { progress = site.progress, since = turn.now }
        if turn.now - watched[site.id].since > STALLED_SECONDS and site.progress < 0.5 then
            turn.orders.delete(site)
        end
    end
    for _, building in ipairs(Lists.filter(turn.town.buildings, function(building)
        return building.hp < building.max_hp * REPAIR_BELOW and building.finished
    end)) do
        local kind = turn.view.rules.buildings[building.kind]
        if (kind.armed or kind.wonder) and turn.purse:covers(kind.cost, 0.2) then
            staff(turn, building, REPAIRERS)
        end
    end
end

return Construction
