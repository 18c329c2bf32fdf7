// Uses the pages that browser.rs wrote into the current folder, in the browser at BROWSER_PATH.
const { after, before, describe } = require("node:test");
const { start, stop } = require("./driver.js");

describe("the pages", () => {
  before(start);
  after(stop);
  describe("layout", require("./layout.js"));
  describe("lists and links", require("./report.js"));
  describe("pictures", require("./pictures.js"));
  describe("grades", require("./grades.js"));
});
