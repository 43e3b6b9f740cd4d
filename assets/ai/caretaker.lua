-- Minds an absent player's town: it gathers and defends, and leaves the choices to its owner.

think = require("brain.brain").caretaker({ reaction = 2, orders_per_minute = 60 })
