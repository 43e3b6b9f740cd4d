-- A sparring partner: it rings its town with walls and towers, and never comes out.

local RADIUS = 15
local CORNERS = { { 1, 1 }, { 1, -1 }, { -1, -1 }, { -1, 1 } }

local govern = require("brain.brain").new({
    reaction = 2,
    orders_per_minute = 100,
    workers = 36,
    worker_pause = 3,
    centres = 1,
    producers = 4,
    age_workers = { 21, 34 },
    age_not_before = { 0, 0 },
    research_pause = 40,
    army_limit = 30,
    first_attack = math.huge,
    attack_pause = 0,
    wave = 1,
    wave_growth = 0,
    courage = 0,
    counters = true,
    trades = true,
    fortifies = true,
})

local works_done = 0

---@param view View
---@param index integer
---@param radius number
---@return Point
local function corner(view, index, radius)
    local across, down = table.unpack(CORNERS[index % #CORNERS + 1])
    return { x = view.home.x + across * radius, y = view.home.y + down * radius }
end

--- Four walls, each with a gate, and then towers within them.
---@param view View
---@param orders Orders
---@param builder Unit
---@return boolean
local function build_next(view, orders, builder)
    local from, to = corner(view, works_done, RADIUS), corner(view, works_done + 1, RADIUS)
    if works_done < #CORNERS then
        local middle = { x = (from.x + to.x) / 2, y = (from.y + to.y) / 2 }
        return view.stock.stone >= 170 and view.stock.wood >= 15
            and orders.build(builder, "gate", middle) and orders.build(builder, "wall", from, to)
    end
    local site = view.can("tower") and view.find_site("tower", corner(view, works_done, RADIUS - 5))
    return site and orders.build(builder, "tower", site) or false
end

---@param view View
---@param orders Orders
function think(view, orders)
    local stone = view.stock.stone
    if view.age > 1 and works_done < 12 then
        for _, unit in ipairs(view.units) do
            if unit.gathers == "wood" then
                works_done = works_done + (build_next(view, orders, unit) and 1 or 0)
                break
            end
        end
        -- Shown a debt, the brain quarries stone and spends none.
        view.stock.stone = math.min(stone - 400, 0)
    end
    govern(view, orders)
end
