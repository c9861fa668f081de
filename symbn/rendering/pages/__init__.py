"""For each kind of result, its `page` of blocks and its `data` for JSON. Each module is named like the result's."""
