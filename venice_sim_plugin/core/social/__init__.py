"""Social life: agents who meet, talk, remember, plan, pass on news and act out a story.

In a plain run each agent lives alone, and may run ahead of the others. Here a meeting can change what
someone does next, so everyone advances together, in *windows* of five minutes, or of one minute during an
episode.

`scheduler.run_social_life` is the entry point, and `SocialScheduler` takes each window through four steps:

1. Think. News whose time has come reaches its first holders (`news`), and those who have just learnt
   something may decide to go and look (`reactions`). An episode checks its milestones and gives its
   orders (`episode`). New memories are stored, and may lead to reflections (`conclusions`).
   At midnight everyone turns `wishes` into `intentions`, and words them as a plan (`planning`). Any of
   this may change someone's `Agenda`.
2. Rouse. Each agent whose agenda has changed is interrupted, and starts to follow the new one (`agent`).
3. Move. The engine lets everyone live until the window's end, and asks about detours as in a plain run,
   but with memories added (`remembering_mind`). Each trip is reported as it begins (`presence`).
   Work and shopping change the state of `things`, and a customer who is let down goes on (`shopping`).
4. Meet. Those who were at one spot, or passed in a street, notice each other (`meetings`, `perception`),
   and some of them talk (`attention`, `conversation`). What they say (`dialogue`, `topics`) follows their
   memories and their `standing`. They can act on what they hear from the next window on.

All the steps share one `Society`, which holds the agents and records what passes between them. The code
decides what *can* happen. Wording and judgement are left to a `SocialMind` (`mind`), which is either the
rules (`rule_mind`) or a language model (`language_mind`). docs/minds.md gives the rules in words.

Runs must repeat exactly. So the order of random draws, the strings that key them, and the wording of
memories and prompts are all behaviour: to change one is to change the results.
"""
