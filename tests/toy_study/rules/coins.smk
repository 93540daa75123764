# One seed's flips.
use rule light_step as coins_flip with:
    output:
        **writes("coins/flip", "coins_flips.csv"),
