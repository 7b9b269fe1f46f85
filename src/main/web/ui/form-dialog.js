// A modal form. It is outside the panel, so a live update never discards what the user has typed.

/** @import { Child } from "./dom.js" */

import { text } from "../i18n/catalog.js";
import { createButton, createButtonRow, createErrorNotice } from "./components.js";
import { createElement, setChildren } from "./dom.js";

/**
 * Opens the dialog. It closes when `onSubmit` succeeds, and shows the error if it fails.
 * @param {object} options
 * @param {string} options.title
 * @param {Child} options.content
 * @param {string} options.submitLabel
 * @param {() => unknown} options.onSubmit
 * @param {{label: string, onclick: () => void}} [options.secondaryAction] also closes the dialog
 */
export function openFormDialog({ title, content, submitLabel, onSubmit, secondaryAction }) {
  const dialog = createElement("dialog", { className: "form-dialog", ariaLabel: title });
  const errorContainer = createElement("div");
  const submitButton = createElement("button", { className: "button primary" }, submitLabel);
  const form = createElement(
    "form",
    {},
    // The heading takes the focus, so that a repeated Enter does not submit the form.
    createElement("h2", { className: "title", tabIndex: -1, autofocus: true }, title),
    content,
    errorContainer,
    createButtonRow(
      createButton(text.dialog.back, () => dialog.close()),
      secondaryAction &&
        createButton(secondaryAction.label, () => {
          dialog.close();
          secondaryAction.onclick();
        }),
      submitButton,
    ),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    submitButton.disabled = true;
    try {
      await onSubmit();
      dialog.close();
    } catch (error) {
      setChildren(errorContainer, createErrorNotice(error));
    }
    submitButton.disabled = false;
  };
  dialog.onclose = () => dialog.remove();
  document.body.append(setChildren(dialog, form));
  dialog.showModal();
}

/** @param {string} label @param {HTMLElement} input */
export function createField(label, input) {
  return createElement("label", { className: "field" }, createElement("span", {}, label), input);
}

/**
 * Returns a checkbox that must be checked before the form is submitted.
 * @param {string} label
 */
export function createConfirmation(label) {
  const input = createElement("input", { type: "checkbox", required: true });
  return createElement("label", { className: "checkbox-label" }, input, label);
}

/**
 * Returns `date` in local time, as the value of a `datetime-local` input.
 * @param {Date} date
 */
export function toLocalInputValue(date) {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
