-- Walls across the ways into a town, where a short one will do, and towers where it was raided.

local Construction = require("economy.construction")
local Lists = require("brain.lists")
local Pace = require("brain.pace")

local Fortification = {}

local INNER_TILES = 16
local OUTER_TILES = 30
local LEAST_WORKERS = 26
local MASONS = 2
local GATE_TILES = 3
local GATES_APART = 9
local SURVEY_SECONDS = 90
local RAID_SECONDS = 180
local COVERED_TILES = 9

local next_survey = 0
local walls_due = Pace.every(6)
--- What the next stretch will cost, while it cannot be paid for.
---@type Amounts?
local bill
---@type Building[]
local gates = {}

--- The middle tiles of a stretch, unless there is a gate close by.
---@param stretch Point[]
---@return Point[]
local function gateway_in(stretch)
    local width = math.min(GATE_TILES, #stretch)
    local first = (#stretch - width) // 2 + 1
    local _, gap = Lists.nearest(gates, stretch[first])
    return gap > GATES_APART and table.move(stretch, first, first + width - 1, 1, {}) or {}
end

---@param turn Turn
---@param stretch Point[]
---@param wall BuildingKind
---@param gate BuildingKind
local function raise(turn, stretch, wall, gate)
    local gateway, cost = gateway_in(stretch), {}
    for resource, amount in pairs(wall.cost) do
        cost[resource] = amount * (#stretch - #gateway) + gate.cost[resource] * #gateway
    end
    if not turn.purse:covers(cost) then
        bill = cost
    elseif turn.pace.spare >= 2 and turn.intel:safe(turn.view.rules, stretch[1]) then
        local masons = Construction.pick_builders(turn, stretch[1], MASONS)
        -- The gates are laid first, so that the wall never stands without them.
        if #gateway == 0 or turn.orders.build(masons, gate.id, gateway[1], gateway[#gateway]) then
            turn.orders.build(masons, wall.id, stretch[1], stretch[#stretch])
            turn.purse:pay(cost)
        end
    end
end

--- Builds one stretch at a time. Later surveys find the breaches, and gaps where woods were felled.
---@param turn Turn
function Fortification.build_walls(turn)
    local view, wall, gate = turn.view, turn.kinds.wall, turn.kinds.gate
    local longest = (turn.level.walls or 0) * (turn.opening.digs_in and 2 or 1)
    if longest == 0 or not wall or not gate or view.age == 1 or #turn.town.centres == 0
        or turn.town.worker_count < math.min(LEAST_WORKERS, view.unit_limit // 2) then
        return
    elseif bill and not turn.purse:covers(bill) then
        return turn.purse:save(bill)
    elseif turn.now < next_survey or not walls_due(turn.now) then
        return
    end
    bill = nil
    gates = Lists.filter(view.walls, function(piece)
        return view.rules.buildings[piece.kind].gate
    end)
    local unfinished = Lists.filter(view.walls, function(piece) return not piece.finished end)
    if #unfinished > 0 then
        return Construction.finish_walls(turn, unfinished, MASONS)
    end
    local stretches = view.find_wall(turn.town.home, INNER_TILES, OUTER_TILES, longest)
    local stretch = Lists.cheapest(stretches or {}, function(stretch)
        return Lists.distance(stretch[1], turn.intel.town) - 2 * #stretch
    end)
    if stretch then
        raise(turn, stretch, wall, gate)
    else
        next_survey = turn.now + SURVEY_SECONDS
    end
end

---@param turn Turn
function Fortification.build_towers(turn)
    local tower, town, raid = turn.kinds.tower, turn.town, turn.intel.raid
    if not tower or town.count[tower.id] >= (turn.level.towers or 0)
        or town.count[tower.id] > #town.finished[tower.id] then
        return
    end
    local posts = turn.opening.digs_in and table.move(gates, 1, #gates, 1, {}) or {}
    if raid and turn.now - raid.heard_at < RAID_SECONDS
        and Lists.within(town.buildings, raid, COVERED_TILES / 2)[1] then
        posts = { raid }
    end
    local post = Lists.cheapest(posts, function(post)
        local _, gap = Lists.nearest(town.refuges, post)
        return gap > COVERED_TILES and Lists.distance(post, turn.intel.town)
    end)
    if post then
        Construction.build(turn, tower, Lists.towards(post, town.home, 4))
    end
end

return Fortification
