-- Gathers, builds a barracks, and sends spearmen out eight at a time.
local function build(view, orders, villager, kind)
    local site = view.can(kind) and view.find_site(kind, view.home)
    return site and orders.build(villager, kind, site)
end

---@param view View
---@param orders Orders
function think(view, orders)
    local have, soldiers, building_now = {}, {}, false
    for _, building in ipairs(view.buildings) do
        have[building.kind] = building
        building_now = building_now or not building.finished
    end
    for index, unit in ipairs(view.units) do
        if unit.kind ~= "villager" then
            soldiers[#soldiers + 1] = unit.idle and unit or nil
        elseif not building_now and (not have.barracks or view.population >= view.housing) then
            building_now = build(view, orders, unit, have.barracks and "house" or "barracks")
        elseif unit.idle then
            local patch = view.deposits(index % 2 == 0 and "wood" or "food")[1]
            local spot = patch or view.frontier(unit, view.home)
            if spot then (patch and orders.gather or orders.move)(unit, spot) end
        end
    end
    if have.barracks and #have.barracks.queue == 0 and view.can("spearman") then
        orders.train(have.barracks, "spearman")
    end
    if #soldiers >= 8 then
        local across = { x = view.width - view.home.x, y = view.height - view.home.y }
        local target = view.enemy_buildings[1]
        if target then orders.attack(soldiers, target) else orders.attack_move(soldiers, across) end
    end
end
