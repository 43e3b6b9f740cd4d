-- How much of something is near a point, roughly. It costs one look-up, where measuring every
-- worker against every enemy would use up a bot's steps in a big battle.

---@alias Heat fun(point: Point): number

local Heat = {}

local ROW = 1024
local NEIGHBOURS = { -ROW - 1, -ROW, -ROW + 1, -1, 0, 1, ROW - 1, ROW, ROW + 1 }

--- Whatever is within `reach` of a point counts, and nothing that is twice as far off in x or y.
---@param things Entity[]
---@param reach number
---@param weights table<string, number>? By kind. Otherwise each counts as one.
---@return Heat
function Heat.of(things, reach, weights)
    local sums, cells, near = {}, {}, {}
    for index = 1, #things do
        local thing = things[index]
        local cell = thing.x // reach + thing.y // reach * ROW
        local sum = sums[cell]
        if not sum then
            cells[#cells + 1] = cell
        end
        sums[cell] = (sum or 0) + (weights and weights[thing.kind] or 1)
    end
    for index = 1, #cells do
        local cell, sum = cells[index], sums[cells[index]]
        for side = 1, #NEIGHBOURS do
            local neighbour = cell + NEIGHBOURS[side]
            near[neighbour] = (near[neighbour] or 0) + sum
        end
    end
    return function(point)
        return near[point.x // reach + point.y // reach * ROW] or 0
    end
end

return Heat
