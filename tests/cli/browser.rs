//! The HTML report in headless Chromium. `browser.js` does the clicking.

use crate::project::*;

const CASES: &str = r####"
- {name: "<script>document.title = 'pwned'</script><img src=x onerror=alert(1)>", wall: {vikings: SB, saxons: F}, expect: {winner: vikings, rounds: 3}, tags: mine}
- {name: crow, grid: {direction: 7, map: "##./#@#/..#"}, expect: "##./#.#/.@#", tags: mine}
- {name: odd, hydra: {heads: 3, regrow: 23, swords: [/2, -1, -26]}, expect: [-1, /2]}
- {name: typo, hydra: {heads: 3, regorw: 23}}
"####;

#[test]
#[ignore = "needs chromium"]
fn the_page_works_in_a_browser() {
    let project = Project::copying(&["cases"]);
    project.write("cases/a.yaml", CASES);
    // With this many, the page must leave passes out. The file's name puts them last.
    std::fs::remove_file(project.path("cases/grid/generated.yaml")).unwrap();
    project.run("gen wall --count 3000 --out cases/z.yaml", 0);
    project.run("run", 2);
    let page = project.read("reports/index.html");
    project.write(
        "test.html",
        page.replace("</body>", &format!("<script>{}</script></body>", include_str!("browser.js"))),
    );

    let mut chromium = project.program("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
    ]);
    chromium.args([
        "--disable-component-update",
        "--disable-sync",
        "--virtual-time-budget=20000",
        "--dump-dom",
    ]);
    chromium.arg(format!("--user-data-dir={}", project.path("profile").display()));
    #[cfg(unix)]
    if rustix::process::geteuid().is_root() {
        // Chromium won't start as root with its sandbox on.
        chromium.arg("--no-sandbox");
    }
    let output = chromium
        .arg(format!("file://{}", project.path("test.html").display()))
        .output()
        .expect("chromium is on the PATH");
    let dom = Ran::from(output).exited(0).stdout;
    let result = dom.split_once("data-result=\"").and_then(|(_, rest)| rest.split('"').next());
    assert_eq!(result, Some("all checks passed"));
}
