// The teacher's routes have no models, so to its page each of the table's types is anything.

type Api = any;
type View = any;
type Game = any;
type Seat = any;
type Settings = any;
type Gets = Record<string, any>;
type Posts = Record<string, any>;
type Got<Path> = any;
type Replied<Path> = any;
type Asking<Path> = any;
type Sending<Path> = any;
type Action = any;
type Child = any;
type Attributes = any;
type Made<Selector> = any;
