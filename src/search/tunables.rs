//! Declares the numbers that a `tune` build can change while it runs. In any other they are constants.

/// Makes each `name = value in range` a function that gives the number.
macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $value:literal in $least:literal..=$most:literal;)+) => {
        $(
            $(#[$doc])*
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return TUNABLES[Index::$name as usize].get();
                #[cfg(not(feature = "tune"))]
                return $value;
            }
        )+

        #[cfg(feature = "tune")]
        #[expect(non_camel_case_types, reason = "each is named after its function")]
        enum Index {
            $($name),+
        }

        #[cfg(feature = "tune")]
        pub(crate) static TUNABLES: [super::tunables::Tunable; [$($value),+].len()] =
            [$(super::tunables::Tunable::new(stringify!($name), $value, $least..=$most)),+];
    };
}
pub(super) use tunables;

#[cfg(feature = "tune")]
pub(crate) use settable::Tunable;

#[cfg(feature = "tune")]
mod settable {
    use std::ops::RangeInclusive;
    use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

    /// Its value holds for every engine in the process.
    #[derive(Debug)]
    pub(crate) struct Tunable {
        pub name: &'static str,
        pub default: i32,
        pub range: RangeInclusive<i32>,
        value: AtomicI32,
    }

    impl Tunable {
        pub(in crate::search) const fn new(
            name: &'static str,
            default: i32,
            range: RangeInclusive<i32>,
        ) -> Self {
            Self { name, default, range, value: AtomicI32::new(default) }
        }

        #[inline(always)]
        pub(in crate::search) fn get(&self) -> i32 {
            self.value.load(Relaxed)
        }

        pub(crate) fn set(&self, value: i32) {
            self.value.store(value, Relaxed);
        }
    }
}
