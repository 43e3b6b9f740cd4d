-- Lists, and lists of things on the map.

local Lists = {}

local CROWD_TILES = 12

---@param a Point
---@param b Point
---@return number
local function distance(a, b)
    local across, down = a.x - b.x, a.y - b.y
    return math.sqrt(across * across + down * down)
end
Lists.distance = distance

---@generic T
---@param list T[]
---@param keep fun(item: T): any
---@return T[]
function Lists.filter(list, keep)
    local kept = {}
    for index = 1, #list do
        if keep(list[index]) then
            kept[#kept + 1] = list[index]
        end
    end
    return kept
end

---@generic T
---@param list T[]
---@param suits fun(item: T): any
---@return T?
function Lists.first(list, suits)
    for index = 1, #list do
        if suits(list[index]) then
            return list[index]
        end
    end
    return nil
end

--- The first item with the lowest cost. Those with none are passed over.
---@generic T
---@param list T[]
---@param cost_of fun(item: T): number|false|nil
---@param suits (fun(item: T): any)? A slow test, made only of what would be the best so far.
---@return T?, number
function Lists.cheapest(list, cost_of, suits)
    local best, least = nil, math.huge
    for index = 1, #list do
        local cost = cost_of(list[index])
        if cost and cost < least and (not suits or suits(list[index])) then
            best, least = list[index], cost
        end
    end
    return best, least
end

--- Up to `count` items, the cheapest first.
---@generic T
---@param list T[]
---@param count number
---@param cost_of fun(item: T): number
---@return T[]
function Lists.cheapest_few(list, count, cost_of)
    if count == 1 then
        return { (Lists.cheapest(list, cost_of)) }
    end
    local sorted, costs = {}, {}
    for index, item in ipairs(list) do
        sorted[index], costs[item] = item, cost_of(item)
    end
    table.sort(sorted, function(a, b) return costs[a] < costs[b] end)
    return table.move(sorted, 1, math.floor(math.min(count, #sorted)), 1, {})
end

---@generic T
---@param list T[]
---@param point Point
---@return T?, number distance
function Lists.nearest(list, point)
    local x, y, best, least = point.x, point.y, nil, math.huge
    for index = 1, #list do
        local item = list[index] --[[@as Point]]
        local square = (item.x - x) ^ 2 + (item.y - y) ^ 2
        if square < least then
            best, least = list[index], square
        end
    end
    return best, math.sqrt(least)
end

---@generic T
---@param list T[]
---@param point Point
---@param reach number
---@return T[]
function Lists.within(list, point, reach)
    local x, y, most, kept = point.x, point.y, reach * reach, {}
    for index = 1, #list do
        local item = list[index] --[[@as Point]]
        if (item.x - x) ^ 2 + (item.y - y) ^ 2 <= most then
            kept[#kept + 1] = list[index]
        end
    end
    return kept
end

--- The member in the thick of a group. Unlike the mean, it ignores stragglers.
---@param group Point[] Not empty.
---@return Point
function Lists.heart(group)
    local counts, densest, most = {}, group[1], 0
    for index = 1, #group do
        local member = group[index]
        local cell = member.x // CROWD_TILES + member.y // CROWD_TILES * 1024
        local count = (counts[cell] or 0) + 1
        counts[cell] = count
        if count > most then
            densest, most = member, count
        end
    end
    local crowd, x, y = Lists.within(group, densest, CROWD_TILES), 0, 0
    for index = 1, #crowd do
        x, y = x + crowd[index].x, y + crowd[index].y
    end
    return (Lists.nearest(crowd, { x = x / #crowd, y = y / #crowd })) --[[@as Point]]
end

--- The point `length` from `from` in the direction of `to`, or away from it if negative.
---@param from Point
---@param to Point
---@param length number
---@return Point
function Lists.towards(from, to, length)
    local part = length / math.max(distance(from, to), 0.01)
    return { x = from.x + (to.x - from.x) * part, y = from.y + (to.y - from.y) * part }
end

--- Whether a unit's order leads to within `reach` of a point.
---@param unit Unit
---@param point Point
---@param reach number
---@return boolean
function Lists.bound_for(unit, point, reach)
    local x, y = unit.goal_x, unit.goal_y
    return x ~= nil and (x - point.x) ^ 2 + (y - point.y) ^ 2 <= reach * reach
end

return Lists
