//! A processor's declaration. Validation, the UI's form and the reference page all come from it.

use crate::json::{Object, Quoted};
use crate::{FAILURE, SUCCESS};

/// Declares a builder, whose methods each `set` or `push` to a field of the manifest.
macro_rules! builder {
    ($(#[$doc:meta])* $builder:ident($key:literal) {
        $($(#[$about:meta])* $method:ident($($value:ident: $kind:ty)?) => $how:ident($field:literal, $json:expr);)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct $builder(pub(crate) Object);

        impl $builder {
            pub fn new(name: &str) -> Self {
                Self(Object::default().set($key, Quoted(name)))
            }

            $($(#[$about])* pub fn $method(self $(, $value: $kind)?) -> Self {
                Self(self.0.$how($field, $json))
            })*
        }
    };
}

/// Declares an enum with its spellings in the manifest.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($(#[$about])* $variant,)* }

        impl $name {
            fn word(self) -> Quoted<'static> {
                Quoted(match self { $(Self::$variant => $word,)* })
            }
        }
    };
}

builder! {
    /// A type of processor.
    Descriptor("type") {
        description(text: &str) => set("description", Quoted(text));
        tag(tag: &str) => push("tags", Quoted(tag));
        property(property: Property) => push("properties", property.0);
        /// Lets users add properties.
        dynamic(property: DynamicProperty) => set("dynamic", property.0);
        relationship(relationship: Relationship) => push("relationships", relationship.0);
        input(input: Input) => set("input", input.word());
        /// How many FlowFiles a trigger takes under a Run Schedule. −1 leaves that to the processor.
        takes(count: i32) => set("takes", count);
        /// The Run Schedule when a flow gives none.
        schedule(period: &str) => set("schedule", Quoted(period));
        /// Limits it to one task.
        serial() => set("serial", true);
        /// Triggers it even while its queues are empty.
        when_empty() => set("whenEmpty", true);
        /// It changes something outside, so it is given only FlowFiles that are synced to disk.
        effects() => set("effects", true);
        needs(need: Need) => push("needs", need.word());
    }
}

impl Descriptor {
    /// Adds the two relationships that most processors have.
    pub fn success_and_failure(self) -> Self {
        self.relationship(Relationship::new(SUCCESS).description("What was processed."))
            .relationship(Relationship::new(FAILURE).description("What could not be, unchanged."))
    }

    /// Documents an attribute that it writes.
    pub fn writes(self, name: &str, description: &str) -> Self {
        Self(self.0.push("writes", Object::default().set("name", Quoted(name)).set("description", Quoted(description))))
    }
}

builder! {
    /// A setting. The host checks all that is declared here.
    Property("name") {
        description(text: &str) => set("description", Quoted(text));
        /// Another name that flows may use.
        earlier_name(name: &str) => push("earlierNames", Quoted(name));
        kind(kind: Kind) => set("kind", kind.word());
        /// Adds to the only values that it may have.
        allow(choice: Choice) => push("allowed", choice.0);
        default(value: &str) => set("default", Quoted(value));
        /// Replaces the default in flows from NiFi 1.
        nifi1_default(value: &str) => set("nifi1Default", Quoted(value));
        required() => set("required", true);
        sensitive() => set("sensitive", true);
        expressions(scope: Expressions) => set("expressions", scope.word());
        /// Leaves an [`Expressions::Environment`] value to be evaluated each time.
        lazy() => set("lazy", true);
        /// Makes it count only while the condition holds.
        when(condition: Condition) => push("when", condition.0);
        /// Refuses any value but the default, with a reason.
        unsupported(reason: &str) => set("unsupported", Quoted(reason));
        /// Accepts it, to no effect.
        ignored() => set("ignored", true);
    }
}

builder! {
    /// The properties that users add. Its name says what theirs stand for.
    DynamicProperty("name") {
        description(text: &str) => set("description", Quoted(text));
        kind(kind: Kind) => set("kind", kind.word());
        expressions(scope: Expressions) => set("expressions", scope.word());
        lazy() => set("lazy", true);
        may_be_sensitive() => set("mayBeSensitive", true);
        /// Gives each one a relationship of its name.
        routes() => set("routes", true);
        routes_when(condition: Condition) => push("routesWhen", condition.0);
    }
}

builder! {
    /// A named way out of a processor.
    Relationship("name") {
        description(text: &str) => set("description", Quoted(text));
        earlier_name(name: &str) => push("earlierNames", Quoted(name));
        /// Makes it exist only while the condition holds.
        when(condition: Condition) => push("when", condition.0);
        /// It needs no connection.
        auto_terminated() => set("autoTerminated", true);
    }
}

builder! {
    /// An allowed value.
    Choice("value") {
        description(text: &str) => set("description", Quoted(text));
        /// Another spelling, which the processor sees as the value.
        alias(spelling: &str) => push("aliases", Quoted(spelling));
    }
}

builder! {
    /// Holds when the named property has one of the values or, if none is given, any.
    Condition("property") {
        is(value: &str) => push("values", Quoted(value));
    }
}

words! {
    /// The form that a property's value must have.
    Kind {
        /// Any but the empty one.
        Text = "",
        AnyText = "any-text",
        Boolean = "boolean",
        Integer = "integer",
        NonNegativeInteger = "non-negative-integer",
        PositiveInteger = "positive-integer",
        Port = "port",
        Duration = "duration",
        DataSize = "data-size",
        Regex = "regex",
        Charset = "charset",
        /// One expression, which gives true or false.
        Predicate = "predicate",
    }
}

words! {
    /// What a property's expressions can read.
    Expressions { Environment = "ENVIRONMENT", FlowFile = "FLOWFILE_ATTRIBUTES", }
}

words! {
    /// Whether a processor has incoming connections.
    Input { Required = "", Allowed = "allowed", Forbidden = "forbidden", }
}

words! {
    /// A kind of grant.
    Need {
        /// For [`crate::http`].
        Connect = "connect",
        /// For [`crate::host::env`].
        Env = "env",
    }
}
