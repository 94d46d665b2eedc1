//! Holds each propagator to its header. Counting solutions cannot do that: a propagator that removes
//! too little still counts rightly, only more slowly.

mod constraints;
mod harness;
mod sums;
mod units;
