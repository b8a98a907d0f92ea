//! Surface parameters: what a material means to the compiler and the game.

bitflags::bitflags! {
    /// Holds what each keyword implies as well, so water is also `NON_SOLID` and `TRANSLUCENT`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct SurfaceFlags: u32 {
        const NO_DRAW = 1 << 0;
        const NON_SOLID = 1 << 1;
        /// The compiler sees through it, so it cannot seal a map.
        const TRANSLUCENT = 1 << 2;
        const DETAIL = 1 << 3;
        const STRUCTURAL = 1 << 4;
        const ORIGIN = 1 << 5;
        const TRIGGER = 1 << 6;
        const PLAYER_CLIP = 1 << 7;
        const MONSTER_CLIP = 1 << 8;
        const BOT_CLIP = 1 << 9;
        const HINT = 1 << 10;
        const SKIP = 1 << 11;
        const AREA_PORTAL = 1 << 12;
        const SKY = 1 << 13;
        const FOG = 1 << 14;
        const WATER = 1 << 15;
        const SLIME = 1 << 16;
        const LAVA = 1 << 17;
        const SLICK = 1 << 18;
        /// In a model, only such surfaces collide, if it has any.
        const COLLISION = 1 << 24;
    }
}

impl SurfaceFlags {
    pub const LIQUID: Self = Self::WATER.union(Self::SLIME).union(Self::LAVA);
    pub const CLIP: Self = Self::PLAYER_CLIP.union(Self::MONSTER_CLIP).union(Self::BOT_CLIP);
    /// Neither solid nor sealing.
    pub const OPEN: Self = Self::NON_SOLID.union(Self::TRANSLUCENT);

    /// What `surfaceparm WORD` sets in q3map2. `word` is in lower case.
    pub fn from_surface_parameter(word: &str) -> Self {
        match word {
            "nodraw" => Self::NO_DRAW,
            "nonsolid" => Self::NON_SOLID,
            "trans" | "alphashadow" | "lightfilter" => Self::TRANSLUCENT,
            "detail" => Self::DETAIL,
            "structural" => Self::STRUCTURAL,
            "origin" => Self::ORIGIN | Self::OPEN,
            "trigger" => Self::TRIGGER | Self::OPEN,
            "playerclip" => Self::PLAYER_CLIP | Self::OPEN,
            "monsterclip" => Self::MONSTER_CLIP | Self::OPEN,
            "botclip" => Self::BOT_CLIP | Self::OPEN,
            "hint" => Self::HINT,
            "skip" => Self::SKIP,
            "areaportal" => Self::AREA_PORTAL | Self::OPEN,
            "clusterportal" | "donotenter" | "nodrop" => Self::OPEN,
            "sky" => Self::SKY,
            "fog" => Self::FOG | Self::NON_SOLID,
            "water" => Self::WATER | Self::OPEN,
            "slime" => Self::SLIME | Self::OPEN,
            "lava" => Self::LAVA | Self::OPEN,
            "slick" => Self::SLICK,
            _ => Self::empty(),
        }
    }

    /// From Quake II's two bit sets, as a face's tail or a WAL header holds them.
    pub fn from_quake2(contents: u32, flags: u32) -> Self {
        const SOLID_OR_WINDOW: u32 = 0x3;
        let by_contents = [
            (0x2, Self::TRANSLUCENT),
            (0x8, Self::LAVA | Self::OPEN),
            (0x10, Self::SLIME | Self::OPEN),
            (0x20, Self::WATER | Self::OPEN),
            (0x40, Self::OPEN),
            (0x8000, Self::AREA_PORTAL | Self::NO_DRAW | Self::OPEN),
            (0x1_0000, Self::PLAYER_CLIP | Self::NO_DRAW | Self::OPEN),
            (0x2_0000, Self::MONSTER_CLIP | Self::NO_DRAW | Self::OPEN),
            (0x100_0000, Self::ORIGIN | Self::NO_DRAW | Self::OPEN),
            (0x800_0000, Self::DETAIL),
            (0x1000_0000, Self::TRANSLUCENT),
        ];
        let by_flags = [
            (0x2, Self::SLICK),
            (0x4, Self::SKY),
            (0x30, Self::TRANSLUCENT),
            (0x80, Self::NO_DRAW),
            (0x100, Self::HINT | Self::NO_DRAW | Self::OPEN),
            (0x200, Self::SKIP | Self::NO_DRAW | Self::OPEN),
        ];
        let gather = |bits: u32, table: &[(u32, Self)]| -> Self {
            table.iter().filter(|(mask, _)| bits & mask != 0).map(|&(_, set)| set).collect()
        };
        let mut from_contents = gather(contents, &by_contents);
        if contents & SOLID_OR_WINDOW != 0 {
            from_contents.remove(Self::NON_SOLID);
        }
        from_contents | gather(flags, &by_flags)
    }

    /// For a brush, ask the union of its faces' flags.
    pub fn blocks_player(self) -> bool {
        self.contains(Self::PLAYER_CLIP) || !self.contains(Self::NON_SOLID)
    }

    /// Whether a world brush with these flags, the union of its faces', keeps the void out.
    pub fn seals(self) -> bool {
        !self.contains(Self::TRANSLUCENT)
            && (!self.contains(Self::DETAIL) || self.contains(Self::STRUCTURAL))
    }
}
