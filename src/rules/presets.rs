/// A rule set that has a name.
#[derive(Debug)]
pub(crate) struct Preset {
    pub name: &'static str,
    /// TaflZero's name for it.
    pub alias: Option<&'static str>,
    pub summary: &'static str,
    /// Its rules string.
    pub rules: &'static str,
}

/// The first is the default.
pub(crate) const PRESETS: &[Preset] = &[
    Preset {
        name: "hnefatafl",
        alias: None,
        summary: "Simplified Copenhagen: corner escape, and a draw after 150 moves each",
        rules: "dim:11 surf:n tfr:i cenp:K plies:300 \
                start:/3ttttt3/5t5/11/t4T4t/t3TTT3t/tt1TTKTT1tt/t3TTT3t/t4T4t/11/5t5/3ttttt3/",
    },
    Preset {
        name: "copenhagen",
        alias: Some("copenhagen11x11"),
        summary: "The world championship rules: shieldwalls, exit forts and encirclement",
        rules: "dim:11 sw:s efe:y rep:attackers \
                start:/3ttttt3/5t5/11/t4T4t/t3TTT3t/tt1TTKTT1tt/t3TTT3t/t4T4t/11/5t5/3ttttt3/",
    },
    Preset {
        name: "fetlar",
        alias: None,
        summary: "Copenhagen without shieldwalls and forts; repetition draws",
        rules: "dim:11 \
                start:/3ttttt3/5t5/11/t4T4t/t3TTT3t/tt1TTKTT1tt/t3TTT3t/t4T4t/11/5t5/3ttttt3/",
    },
    Preset {
        name: "tablut",
        alias: Some("tablut9x9"),
        summary: "Linnaeus's game as the World Tafl Federation plays it: edge escape",
        rules: "dim:9 esc:e atkf:n ks:c cor: rep:attackers \
                start:/3ttt3/4t4/4T4/t3T3t/ttTTKTTtt/t3T3t/4T4/4t4/3ttt3/",
    },
    Preset {
        name: "tablut-smith",
        alias: None,
        summary: "Smith's 1811 reading of Linnaeus: the king must be surrounded everywhere",
        rules: "dim:9 esc:e surf:n cor: cenp:K cenh: cenhe:K \
                start:/3ttt3/4t4/4T4/t3T3t/ttTTKTTtt/t3T3t/4T4/4t4/3ttt3/",
    },
    Preset {
        name: "tablut-ashton",
        alias: None,
        summary: "Ashton's 2010 reading, as in the Bologna competition: camps, and two take the king",
        rules: "dim:9 esc:e atkf:n surf:n ks:c cor: cenp: cens: cenh:tT \
                afor:a4,a5,a6,b5,d1,e1,f1,e2,i4,i5,i6,h5,d9,e9,f9,e8 \
                aforh:tTK aforre: camps:y rep:draw2 \
                start:/3ttt3/4t4/4T4/t3T3t/ttTTKTTtt/t3T3t/4T4/4t4/3ttt3/",
    },
    Preset {
        name: "brandubh",
        alias: None,
        summary: "The Irish game, under World Tafl Federation rules",
        rules: "dim:7 ks:t cenhe:tT rep:attackers \
                start:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/",
    },
    Preset {
        name: "tawlbwrdd",
        alias: Some("historical11x11"),
        summary: "Tablut on the larger board (\"Historical Hnefatafl\")",
        rules: "dim:11 esc:e atkf:n ks:c cor: rep:attackers \
                start:/4ttt4/4ttt4/5T5/5T5/tt3T3tt/ttTTTKTTTtt/tt3T3tt/5T5/5T5/4ttt4/4ttt4/",
    },
    Preset {
        name: "sea-battle",
        alias: None,
        summary: "Edge escape, an unarmed king and no special squares",
        rules: "dim:9 esc:e ka:n cor: cen: rep:attackers \
                start:/4t4/1t2t2t1/2t3t2/3TTT3/tt1TKT1tt/3TTT3/2t3t2/1t2t2t1/4t4/",
    },
    Preset {
        name: "berserk",
        alias: None,
        summary: "Aage Nielsen's game of jumps and chains of captures, with commanders and a knight",
        rules: "dim:11 surf:n kj:r ber:o rep:attackers \
                start:/3ttttt3/5c5/11/t4T4t/t3TTT3t/tc1TTKTT1ct/t3NTT3t/t4T4t/11/5c5/3ttttt3/",
    },
    Preset {
        name: "copenhagen-13",
        alias: None,
        summary: "Copenhagen on hnefatafl.org's larger board",
        rules: "dim:13 sw:s efe:y rep:attackers \
                start:/3ttttttt3/6t6/13/t5T5t/t5T5t/t4TTT4t/tt1TTTKTTT1tt/\
                t4TTT4t/t5T5t/t5T5t/13/6t6/3ttttttt3/",
    },
    Preset {
        name: "alea-evangelii",
        alias: None,
        summary: "The Anglo-Saxon game, as OpenTafl sets it up",
        rules: "dim:19 tfr:w cor:a1,a2,b1,b2,a18,b18,a19,b19,r1,r2,s1,s2,r18,r19,s18,s19 cens: cenh: \
                start:/2t2t7t2t2/19/t4t7t4t/7t1t1t7/6t1T1T1t6/t1t2t7t2t1t/\
                4t4T4t4/3t4T1T4t3/4T2T1T1T2T4/3t2T1TKT1T2t3/4T2T1T1T2T4/3t4T1T4t3/4t4T4t4/\
                t1t2t7t2t1t/6t1T1T1t6/7t1t1t7/t4t7t4t/19/2t2t7t2t2/",
    },
];
