-- Walls across the ways into a town, where a short one will do, and towers where it was raided.

local Construction = require("economy.construction")
local Growth = require("economy.growth")
local Lists = require("brain.lists")

local Fortification = {}

local INNER_TILES = 18
local OUTER_TILES = 32
local LONGEST_WALL = 200
--- The share of its workers that it trains before it thinks of walls.
local GROWN = 0.7
local WORKERS_PER_PIECE = 6
local WORK_SECONDS = 8
local MASONS = 2
local GATE_TILES = 3
local GATES_APART = 15
local SURVEY_SECONDS = 90
local RAID_SECONDS = 180
local COVERED_TILES = 9

local next_survey = 0
--- What the rest of the wall will cost.
---@type Amounts?
local bill
---@type Building[]
local gates = {}

--- The middle tiles of a stretch, unless there is a wide gate close by.
---@param stretch Point[]
---@return Point[]
local function gateway_in(stretch)
    local width = math.min(GATE_TILES, #stretch)
    local first = (#stretch - width) // 2 + 1
    return #Lists.within(gates, stretch[first], GATES_APART) < 2
        and table.move(stretch, first, first + width - 1, 1, {}) or {}
end

---@param kinds Catalogue
---@param wall_tiles integer
---@param gate_tiles integer
---@return Amounts
local function cost_of(kinds, wall_tiles, gate_tiles)
    local cost = {}
    for resource, amount in pairs(kinds.wall.cost) do
        cost[resource] = amount * wall_tiles + kinds.gate.cost[resource] * gate_tiles
    end
    return cost
end

---@param turn Turn
---@param stretch Point[]
local function raise(turn, stretch)
    local gateway, kinds = gateway_in(stretch), turn.kinds
    local cost = cost_of(kinds, #stretch - #gateway, #gateway)
    if turn.purse:covers(cost) and turn.pace.spare >= 2 then
        local masons = Construction.pick_builders(turn, stretch[1], MASONS)
        -- The gates are laid first, so that the wall never stands without them.
        if #gateway > 0 then
            turn.orders.build(masons, kinds.gate.id, gateway[1], gateway[#gateway])
        end
        turn.orders.build(masons, kinds.wall.id, stretch[1], stretch[#stretch])
        turn.purse:pay(cost)
    end
end

---@param turn Turn
---@param longest integer
local function survey(turn, longest)
    local view, town = turn.view, turn.town
    gates = Lists.filter(view.walls, function(piece)
        return view.rules.buildings[piece.kind].gate
    end)
    local unfinished = Lists.filter(view.walls, function(piece) return not piece.finished end)
    if #unfinished > 0 then
        Construction.finish_walls(turn, unfinished, MASONS)
    end
    if #unfinished > town.worker_count // WORKERS_PER_PIECE then
        return
    end
    local stretches, length = view.find_wall(town.home, INNER_TILES, OUTER_TILES, longest) or {}, 0
    for _, stretch in ipairs(stretches) do
        length = length + #stretch
    end
    local stretch = Lists.cheapest(stretches, function(stretch)
        return Lists.distance(stretch[1], turn.intel.town) - 2 * #stretch
    end, function(stretch)
        return turn.intel:safe(view.rules, stretch[1])
    end)
    if stretch then
        raise(turn, stretch)
    elseif #unfinished == 0 then
        next_survey = turn.now + SURVEY_SECONDS
    end
    bill = length > 0 and cost_of(turn.kinds, length, GATE_TILES) or nil
end

--- Builds a stretch at a time. Later surveys find the breaches, and gaps where woods were felled.
---@param turn Turn
function Fortification.build_walls(turn)
    local view, town = turn.view, turn.town
    local longest = (turn.level.walls or 0) * (turn.opening.digs_in and 2 or 1)
    if longest == 0 or not turn.kinds.wall or not turn.kinds.gate or view.age == 1
        or #town.centres == 0 or town.worker_count < Growth.worker_goal(turn) * GROWN then
        return
    elseif turn.now >= next_survey then
        next_survey = turn.now + WORK_SECONDS
        survey(turn, math.min(longest, LONGEST_WALL))
    end
    if bill then
        turn.purse:save(bill)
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
