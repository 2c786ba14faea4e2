// What has been typed into the board's forms, and is not yet in the draft. It outlasts a reload, and holds up Send.
import { byId } from "./dom.js";

const forms = () => [...byId("side").querySelectorAll("form")];
const fields = (form) => [...form.querySelectorAll("input, select, textarea")];
const texts = (form) => fields(form).filter(({ type, name }) => name && ["text", "textarea"].includes(type));

function isChanged(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (field.options) return field.selectedIndex > -1 && field.selectedIndex !== Math.max(0, [...field.options].findIndex((each) => each.defaultSelected));
  return field.value.trim() !== field.defaultValue.trim();
}

export const unaddedForm = () => forms().find((form) => fields(form).some(isChanged));

export class Typed {
  // `place()` gives the seat and the call that are on the board, as { who, moment }.
  constructor(place) {
    this.place = place;
    byId("side").addEventListener("input", ({ target }) => target.form && this.keep(target.form));
    byId("side").addEventListener("reset", ({ target }) => this.#each(target, (_, key) => sessionStorage.removeItem(key)));
  }

  keep(form) {
    this.#each(form, (field, key) => (isChanged(field) ? sessionStorage.setItem(key, field.value) : sessionStorage.removeItem(key)));
  }

  restore() {
    for (const form of forms()) {
      this.#each(form, (field, key) => {
        if (!isChanged(field)) field.value = sessionStorage.getItem(key) ?? field.value;
      });
    }
  }

  // A panel's form belongs to its call. The box for typing orders is the same in every call.
  #each(form, work) {
    const { who, moment } = this.place();
    try {
      for (const field of texts(form)) work(field, JSON.stringify([who, form.dataset.path && [moment, form.dataset.path], field.name]));
    } catch {
      // The browser allows no storage, so the text lasts only as long as its field.
    }
  }
}
